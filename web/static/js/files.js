// Reading a file that the referee chose.

import { make, on } from "./dom.js";

const MOST_BYTES = 2_000_000;

export async function textOf(file) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is over the page's limit of 2 MB. Split it up.`);
  const notText = new Error(`${file.name} is not UTF-8 text. Save it as that, or open it and paste the words here.`);
  const bytes = await file.arrayBuffer();
  let text;
  try {
    text = new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw notText;
  }
  if (text.includes("\0")) throw notText;
  return text;
}

// A chooser with `data-fills` puts its file's text in the field of that name, to be looked over before it is sent.
on("change", "input[data-fills]", async (chooser) => {
  const field = chooser.form.elements[chooser.dataset.fills];
  chooser.form.querySelector(".file-problem")?.remove();
  if (!chooser.files[0]) return;
  try {
    field.value = await textOf(chooser.files[0]);
  } catch (error) {
    field.after(make("p", { className: "refusal file-problem", role: "alert", textContent: error.message }));
  }
});
