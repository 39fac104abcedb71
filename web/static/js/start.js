// The start page.

import "./errands.js";
import "./files.js";

history.replaceState(null, "", location.pathname);
