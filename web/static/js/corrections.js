// Amending or voiding an entry, or adding a forgotten one. The button that records it arrives with the preview of
// what would change, and goes as soon as anything is edited, so nothing is recorded unseen.

import { byId, make, on, onSubmit, parsed, whenPaused } from "./dom.js";
import { explain, post } from "./server.js";
import { lineOf, quoted } from "./words.js";

const PAUSE_MS = 350;

function lineFrom(form) {
  const { how, why, line } = form.elements;
  const reason = why.value.trim() ? `--why ${quoted(why.value.trim())}` : "";
  const [verb, number] = how.value.split(" ");
  if (verb === "void") return lineOf(verb, number, reason);
  return line.value.trim() ? lineOf(verb, number, line.value.trim(), reason) : null;
}

async function preview(form) {
  const text = lineFrom(form);
  if (!text) return;
  const failure = (error) => make("p", { className: "refusal", textContent: explain(error) });
  const drawn = await post("correction", { text }).then((answer) => parsed(answer.html), failure);
  if (form.isConnected && text === lineFrom(form)) byId("correction-preview").replaceChildren(drawn);
}

const previewSoon = whenPaused(PAUSE_MS, preview);

on("input", "#correction", (form, event) => {
  if (event.target.name === "how") {
    const { line } = form.elements;
    line.value = event.target.value.startsWith("amend") ? line.defaultValue : "";
    line.closest("label").hidden = event.target.value.startsWith("void");
  }
  byId("correction-preview").replaceChildren();
  previewSoon(form);
});
onSubmit("#correction", async (form) => {
  await preview(form);
  byId("correction-preview").querySelector("button")?.focus();
});
