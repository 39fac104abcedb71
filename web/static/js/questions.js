// A question from the server, in the middle of an entry: a roll, a death, a doubt or a stale page.
// Each button carries what to add to the entry before it is sent again.

import { byId, input, parsed } from "./dom.js";

const dialog = byId("question");

/** Resolves to the reply, or to null if the entry was called off. */
export function ask(html) {
  dialog.replaceChildren(parsed(html));
  const form = dialog.querySelector("form");
  dialog.showModal();
  const first = input.byKeyboard ? form.querySelector("[data-first]") : null;
  (first ?? form.querySelector("h2")).focus();
  return new Promise((resolve) => {
    form.addEventListener("submit", (event) => resolve(replyOf(form, event.submitter)));
    dialog.oncancel = () => resolve(null);
  });
}

function replyOf(form, button) {
  if (button.dataset.reply) return JSON.parse(button.dataset.reply);
  if (!("answer" in button.dataset)) return null;
  const answer = button.dataset.answer === "typed" ? form.elements.shown.value : button.value;
  return { answers: [...JSON.parse(form.dataset.answers), answer] };
}
