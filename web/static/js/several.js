// The panel's Harm and Heal tabs, which take several targets at once.

import { chip, chosen, offer, tick } from "./chips.js";
import { byId, on } from "./dom.js";
import { everyone, person } from "./screen.js";
import { asOneValue, keyword, lineOf } from "./words.js";

const form = byId("panel");
const keywords = JSON.parse(form.dataset.keywords);
const controls = () => [...byId("targets").querySelectorAll("input")];

export const targets = () => chosen(form, "target");

export function begin(target) {
  refresh();
  tick(byId("targets"), target.id);
}

export function refresh() {
  const living = everyone().filter((one) => one.alive);
  offer(byId("targets"), living.map((one) => chip("checkbox", "target", one.id, one.name)));
}

export function toggle(id) {
  controls().find((control) => control.value === id)?.click();
}

const names = () => targets().map((id) => person(id).word).join(", ");

export function hurtLine(amount) {
  const source = asOneValue(form.elements.source.value.trim(), keywords);
  return lineOf("hurt", names(), keyword("for", amount), keyword("from", source));
}

export function healLine(amount) {
  return lineOf("heal", names(), amount === "full" ? amount : keyword("for", amount));
}

on("click", "[data-whole-side]", (button) => {
  for (const control of controls()) {
    const one = person(control.value);
    control.checked = one.side === button.dataset.wholeSide && !one.away;
  }
  form.dispatchEvent(new Event("change", { bubbles: true }));
});
