// A whole evening's notes, pasted or dropped in. Each doubtful line is settled in place before anything is recorded.

import { byId, make, on, onSubmit, parsed } from "./dom.js";
import { enter } from "./entering.js";
import { textOf } from "./files.js";
import { explain, newKey, post } from "./server.js";
import { closeSheet, openSheet } from "./sheets.js";

// It outlasts the dialog, so that closing that by a slip loses nothing.
let evening = fresh("");

function fresh(text, file = null) {
  return { text, file, settled: {}, request: newKey(), head: null };
}

export async function openEvening(text, file) {
  evening = fresh(text, file);
  await openSheet("evening");
}

async function review() {
  const reviewed = evening;
  const { text, file, settled } = evening;
  try {
    const answer = await post("review", { text, file, settled });
    if (reviewed !== evening || !byId("review")) return;
    evening.head = answer.head;
    byId("evening-text").closest("details").open = false;
    byId("review").replaceChildren(parsed(answer.html));
    byId("review").querySelector("[data-next]")?.focus();
  } catch (error) {
    complain(explain(error));
  }
}

function settle(row, text) {
  if (text === null) delete evening.settled[row.dataset.row];
  else evening.settled[row.dataset.row] = text;
  review();
}

function complain(text) {
  byId("sheet-problems").replaceChildren(make("p", { className: "refusal", textContent: text }));
}

async function openFile(file) {
  try {
    await openEvening(await textOf(file), file.name);
  } catch (error) {
    await openSheet("evening");
    complain(error.message);
  }
}

document.addEventListener("sheet-opened", () => {
  if (!byId("evening-text") || !evening.text) return;
  byId("evening-text").value = evening.text;
  review();
});
on("input", "#evening-text", (area) => {
  evening = fresh(area.value, area.value ? evening.file : null);
  byId("review").replaceChildren();
});
onSubmit("#evening-form", review);
on("click", "[data-settle]", (button) => settle(button.closest("[data-row]"), JSON.parse(button.dataset.settle)));
onSubmit("form.rewrite", (form) => settle(form.closest("[data-row]"), form.elements.line.value));
on("click", "#record-evening", async () => {
  const { text, ...manner } = evening;
  if (!(await enter(text, { ...manner, prose: true, problems: byId("sheet-problems") }))) return;
  evening = fresh("");
  closeSheet();
});
on("change", "#evening-file", (chooser) => chooser.files[0] && openFile(chooser.files[0]));
document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  openFile(file);
});
