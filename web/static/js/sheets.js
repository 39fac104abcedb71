// The dialog that holds everything but the fight: forms, explanations, the menu. The server draws each one.

import { announce, byId, input, make, on, onSubmit, parsed } from "./dom.js";
import { recall } from "./memory.js";
import { explain, get } from "./server.js";

const dialog = byId("sheet");
const content = byId("sheet-content");
let latest = 0;

export async function openSheet(address) {
  const mine = ++latest;
  document.body.ariaBusy = "true";
  const drawn = await get(address).then(parsed, failure);
  if (mine !== latest) return;
  document.body.ariaBusy = "false";
  fillSheet(drawn);
}

export function fillSheet(drawn) {
  const focusedId = dialog.open ? document.activeElement.id : "";
  content.replaceChildren(drawn);
  content.scrollTop = 0;
  byId("sheet-problems").replaceChildren();
  const dice = content.querySelector(`input[name=dice][value=${recall("dice", "auto")}]`);
  if (dice) dice.checked = true;
  if (!dialog.open) dialog.showModal();
  const first = input.byKeyboard ? content.querySelector("[data-first]") : null;
  const again = focusedId && focusedId !== "sheet-title" ? byId(focusedId) : null;
  (again ?? first ?? byId("sheet-title")).focus();
  announce("sheet-opened", content);
}

export const closeSheet = () => dialog.close();

/** Where to show the refusal of something done with this element, if not with the receipts. */
export function problemsNear(element) {
  return element.closest("#sheet") ? byId("sheet-problems") : undefined;
}

function failure(error) {
  const title = make("h2", { id: "sheet-title", tabIndex: -1, textContent: "That could not be shown" });
  return make("div", {}, title, make("p", { className: "refusal", textContent: explain(error) }));
}

on("click", "[data-open]", (button) => openSheet(button.dataset.open));
on("click", "[data-close-sheet]", closeSheet);
onSubmit("form[data-look]", (form) => openSheet(`${form.dataset.look}?${new URLSearchParams(new FormData(form))}`));
