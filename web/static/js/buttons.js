// Buttons that record a ready line, such as "round" or "undo".

import { byId, on } from "./dom.js";
import { enter, send } from "./entering.js";
import { kept, showKept } from "./kept.js";
import { remember } from "./memory.js";
import { closeSheet, problemsNear } from "./sheets.js";

on("click", "button[data-line]", async (button) => {
  if (button.ariaBusy === "true") return;
  const manner = { problems: problemsNear(button) };
  if (button.dataset.head) manner.head = Number(button.dataset.head);
  const inSheet = button.closest("#sheet");
  button.ariaBusy = "true";
  const done = await enter(button.dataset.line, manner);
  button.ariaBusy = "false";
  if (done && inSheet) closeSheet();
});

on("click", "#send-kept", async () => {
  for (const entry of kept()) {
    await send(entry);
    if (kept().some((other) => other.request === entry.request)) return; // the later ones must wait for it
  }
});

on("change", "input[name=dice]", (choice) => remember("dice", choice.value));

on("click", "#toggle-log", (button) => {
  button.ariaPressed = String(document.body.classList.toggle("reading-log"));
  byId("log-scroll").scrollTop = 0;
});

window.addEventListener("storage", showKept);
showKept();
