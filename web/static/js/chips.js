// Rows of buttons that are really radio buttons or checkboxes, so that the keyboard and screen readers know them.

import { make } from "./dom.js";

export function chip(type, name, value, label, { checked = false, disabled = false, className = "" } = {}) {
  const control = make("input", { type, name, value, checked, disabled });
  return make("label", { className: `chip ${className}` }, control, make("span", { textContent: label }));
}

export const chosen = (form, name) => new FormData(form).getAll(name);

/** Fill a row anew only if its choices have changed, keeping what was chosen. */
export function offer(row, chips) {
  const signature = (labels) => labels.map((label) => label.outerHTML).join();
  if (signature([...row.children]) === signature(chips)) return;
  const ticked = [...row.querySelectorAll("input:checked")].map((control) => control.value);
  const focused = row.contains(document.activeElement) ? document.activeElement.value : null;
  row.replaceChildren(...chips);
  for (const control of row.querySelectorAll("input")) {
    control.checked = ticked.includes(control.value);
    if (control.value === focused) control.focus();
  }
}

export function tick(row, value) {
  for (const control of row.querySelectorAll("input")) control.checked = control.value === value;
  row.querySelector("input:checked")?.parentElement.scrollIntoView({ block: "nearest", inline: "nearest" });
}
