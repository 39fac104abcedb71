// The Severity menu. Each tap adds an effect to the basket, and the server prices the whole of it.

import { byId, make, on, parsed } from "./dom.js";
import { explain, get } from "./server.js";

const slot = byId("severity");
const pointsOnOffer = () => byId("points").firstElementChild;
let offered = pointsOnOffer();

async function price(basket) {
  const forPoints = offered;
  const query = new URLSearchParams({ effects: basket });
  const failure = (error) => make("p", { className: "refusal", textContent: explain(error) });
  const drawn = await get(`severity?${query}`).then(parsed, failure);
  if (forPoints !== offered) return;
  const hadFocus = slot.contains(document.activeElement);
  slot.replaceChildren(drawn);
  if (hadFocus) slot.querySelector("h2")?.focus();
}

on("click", "[data-basket]", (button) => price(button.dataset.basket));
on("click", "#close-severity", () => slot.replaceChildren());
document.addEventListener("redrawn", () => {
  if (pointsOnOffer() === offered) return;
  offered = pointsOnOffer();
  slot.replaceChildren();
  if (offered) price("");
});
if (offered) price("");
