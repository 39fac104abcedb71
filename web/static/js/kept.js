// Entries that could not be sent. They outlast a reload, and keep their keys, so that sending one again is harmless.

import { byId, make } from "./dom.js";
import { recall, remember } from "./memory.js";

const LONGEST_SHOWN = 120;

export const kept = () => recall("kept", []);

export function keep(entry) {
  const entries = kept();
  if (!entries.some((other) => other.request === entry.request)) remember("kept", [...entries, entry]);
  showKept();
}

export function release(entry) {
  remember("kept", kept().filter((other) => other.request !== entry.request));
  showKept();
}

export function showKept() {
  const entries = kept();
  byId("kept").hidden = entries.length === 0;
  byId("kept-entries").replaceChildren(...entries.map(row));
}

function row(entry) {
  const discard = make("button", { type: "button", className: "quiet", textContent: "Discard" });
  discard.addEventListener("click", () => release(entry));
  return make("li", {}, make("code", { textContent: entry.text.slice(0, LONGEST_SHOWN) }), discard);
}
