// The words that could come next in the line box. Tab takes the marked one or the first; the arrows move the mark.

import { byId, make } from "./dom.js";

const box = byId("line");
const list = byId("suggestions");
let suggestions = [];
let marked = -1;

export function offer(found) {
  suggestions = found;
  list.replaceChildren(...found.map(option));
  list.hidden = found.length === 0;
  box.setAttribute("aria-expanded", String(found.length > 0));
  mark(-1);
}

/** Whether the key was for the list. With nothing half typed, Tab leaves the box as usual. */
export function takesKey(event) {
  if (suggestions.length === 0) return false;
  const isHalfTyped = suggestions[0].replaces > 0;
  if (event.key === "ArrowDown") mark((marked + 1) % suggestions.length);
  else if (event.key === "ArrowUp") mark(marked > 0 ? marked - 1 : suggestions.length - 1);
  else if (event.key === "Escape") offer([]);
  else if (event.key === "Enter" && marked >= 0) take(suggestions[marked]);
  else if (event.key === "Tab" && !event.shiftKey && (marked >= 0 || isHalfTyped)) take(suggestions[Math.max(marked, 0)]);
  else return false;
  event.preventDefault();
  return true;
}

function option(suggestion, place) {
  const element = make("li", { id: `suggestion-${place}`, textContent: suggestion.text, title: suggestion.about });
  element.setAttribute("role", "option");
  element.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  element.addEventListener("click", () => take(suggestion));
  return element;
}

function mark(place) {
  marked = place;
  [...list.children].forEach((element, n) => element.setAttribute("aria-selected", String(n === place)));
  if (place < 0) return box.removeAttribute("aria-activedescendant");
  box.setAttribute("aria-activedescendant", list.children[place].id);
  list.children[place].scrollIntoView({ block: "nearest", inline: "nearest" });
}

function take({ text, replaces }) {
  const letters = [...box.value.slice(0, box.selectionStart)];
  const start = letters.slice(0, letters.length - replaces).join("").length;
  box.setRangeText(text.endsWith("=") ? text : `${text} `, start, box.selectionStart, "end");
  box.dispatchEvent(new Event("input"));
}

box.addEventListener("blur", () => offer([]));
