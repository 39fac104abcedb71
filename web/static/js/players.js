// The players' page only ever follows.

import { follow } from "./live.js";
import { redraw } from "./regions.js";

follow(document.body.dataset.stream, (snapshot) => redraw(snapshot.regions));
