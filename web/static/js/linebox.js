// The line box: anything that notes take, with its reading shown before Enter.

import * as completion from "./completion.js";
import { byId, onSubmit, parsed, whenPaused } from "./dom.js";
import { enter } from "./entering.js";
import { openEvening } from "./evening.js";
import { newKey, post } from "./server.js";

const PAUSE_MS = 90;
const box = byId("line");
const reading = byId("reading");
const earlier = [];
let request = newKey();
let stepsBack = 0;

async function read() {
  const text = box.value;
  if (!text.trim()) return clearHints();
  const asked = { text, cursor: [...text.slice(0, box.selectionStart)].length };
  const answer = await post("reading", asked).catch(() => null);
  if (box.value !== text || !answer) return;
  reading.replaceChildren(parsed(answer.html));
  completion.offer(document.activeElement === box ? answer.suggestions : []);
}

const readSoon = whenPaused(PAUSE_MS, read);

function clearHints() {
  reading.replaceChildren();
  completion.offer([]);
}

/** The box is emptied at once, so that a quick typist can go on. A refused line comes back if there is room. */
async function submit() {
  const text = box.value.trim();
  if (!text) return;
  const sending = enter(text, { request });
  earlier.push(text);
  stepsBack = 0;
  request = newKey();
  box.value = "";
  clearHints();
  if (!(await sending) && !box.value) {
    box.value = text;
    box.select();
  }
}

function recallLine(step) {
  stepsBack = Math.max(0, Math.min(earlier.length, stepsBack + step));
  box.value = stepsBack ? earlier.at(-stepsBack) : "";
  readSoon();
}

box.addEventListener("input", () => {
  completion.offer([]);
  readSoon();
});
box.addEventListener("keydown", (event) => {
  if (event.isComposing || completion.takesKey(event)) return;
  const isBrowsing = stepsBack > 0 || !box.value;
  if (isBrowsing && (event.key === "ArrowUp" || event.key === "ArrowDown")) {
    event.preventDefault();
    recallLine(event.key === "ArrowUp" ? 1 : -1);
  }
});
box.addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text");
  if (!/[\r\n]/.test(text.trim())) return;
  event.preventDefault();
  openEvening(text);
});
onSubmit("#line-form", submit);
document.addEventListener("redrawn", () => box.value && readSoon());
