// The forms for verbs that need more than a tap. The server draws each from the language's own table of verbs.

import { byId, on, onSubmit, parsed, whenPaused } from "./dom.js";
import { enter } from "./entering.js";
import { head } from "./screen.js";
import { get, newKey } from "./server.js";
import { closeSheet } from "./sheets.js";
import { asOneValue, keyword, lineOf, quoted } from "./words.js";

const SEARCH_PAUSE_MS = 120;
let begun = null;

/** Only what was changed is said, so that editing one number restates no other. */
function wordsOf(field, keywords) {
  const { word, kind } = field.dataset;
  if (kind === "list") {
    const ticked = [...field.querySelectorAll("input:checked")].map((control) => control.value);
    return keyword(word, ticked.join(", "));
  }
  if (kind === "flag") {
    if (field.checked === field.defaultChecked) return "";
    return field.checked ? word : `not ${word}`;
  }
  const text = field.value.trim().replace(/\s+/g, " ");
  if (text === field.dataset.was) return "";
  if (!text) return field.dataset.was && field.dataset.cleared ? keyword(word, field.dataset.cleared) : "";
  if (kind === "name") return keyword(word, /[\s\d]/.test(text) ? quoted(text) : asOneValue(text, keywords));
  if (kind === "free") return /(^|\s)#(\s|$)|;/.test(text) ? quoted(text) : text;
  return keyword(word, kind === "words" ? asOneValue(text, keywords) : text);
}

function lineFrom(form) {
  const keywords = JSON.parse(form.dataset.keywords);
  const fields = [...form.querySelectorAll("[data-kind]")];
  return lineOf(form.dataset.verb, ...fields.map((field) => wordsOf(field, keywords)));
}

function showLine(form) {
  const output = form.querySelector("output");
  if (output) output.textContent = lineFrom(form);
}

const search = whenPaused(SEARCH_PAUSE_MS, async (field) => {
  const query = field.value;
  const html = await get(`bestiary?${new URLSearchParams({ query })}`).catch(() => "");
  if (field.value === query) byId("creatures")?.replaceChildren(parsed(html));
});

document.addEventListener("sheet-opened", (event) => {
  begun = { request: newKey(), head: head() };
  event.detail.querySelectorAll("form[data-verb]").forEach(showLine);
  event.detail.querySelectorAll("[data-searches]").forEach(search);
});
on("input", "form[data-verb]", showLine);
on("input", "[data-searches]", search);
on("click", "[data-fill]", (button) => {
  const form = button.closest("form");
  for (const [name, value] of Object.entries(JSON.parse(button.dataset.fill))) form.elements[name].value = value;
  showLine(form);
});
onSubmit("form[data-verb]", async (form) => {
  if (await enter(lineFrom(form), { ...begun, problems: byId("sheet-problems") })) closeSheet();
});
