// The panel's Care and More tabs: one button for each thing that can be done for, or to, one character.

import { chip, chosen, offer, tick } from "./chips.js";
import { byId } from "./dom.js";
import { everyone, person } from "./screen.js";
import { keyword, lineOf } from "./words.js";

const form = byId("panel");

export function begin(target) {
  refresh(target);
  tick(byId("healers"), "");
}

export function refresh(target) {
  const friends = everyone().filter((one) => one.alive && !one.away && one.side === target.side);
  const healerChip = (one) => chip("radio", "healer", one.id, one.leech ? `${one.name}, leech` : one.name);
  offer(byId("healers"), [chip("radio", "healer", "", "Anyone", { className: "faint" }), ...friends.map(healerChip)]);
  for (const element of form.querySelectorAll("[data-if]")) element.hidden = !target[element.dataset.if];
  for (const element of form.querySelectorAll("[data-unless]")) element.hidden = !!target[element.dataset.unless];
  for (const button of form.querySelectorAll("[data-open-for]")) {
    button.dataset.open = `${button.dataset.openFor}?${new URLSearchParams({ who: target.name })}`;
  }
}

/** A button's `data-records` is a verb, and `data-then` the words that follow the name. */
export function buttonLine(target, button) {
  const { records, then } = button.dataset;
  const healer = "byHealer" in button.dataset ? person(chosen(form, "healer")[0]) : null;
  return lineOf(records, target.word, keyword("by", healer?.word), then);
}
