// The panel's Hit tab: who strikes, with what, and where.

import { chip, chosen, offer, tick } from "./chips.js";
import { byId, make, on } from "./dom.js";
import { recall, remember } from "./memory.js";
import { everyone, person, weapons } from "./screen.js";
import { asOneValue, keyword, lineOf } from "./words.js";

const NOBODY = "";
const form = byId("panel");
const keywords = JSON.parse(form.dataset.keywords);
const attacker = () => person(chosen(form, "attacker")[0]);

export function begin(target) {
  byId("places").replaceChildren();
  refresh(target);
  tick(byId("attackers"), rememberedAttacker(target));
  armAttacker();
}

export function refresh(target) {
  const others = everyone().filter((one) => one.canStrike && one.id !== target.id);
  const opposite = others.filter((one) => one.side !== target.side);
  const alongside = others.filter((one) => one.side === target.side);
  const attackerChip = (one, className) => chip("radio", "attacker", one.id, one.name, { className });
  offer(byId("attackers"), [
    ...opposite.map((one) => attackerChip(one, "")),
    attackerChip({ id: NOBODY, name: "Nobody" }, "faint"),
    ...alongside.map((one) => attackerChip(one, "faint")),
  ]);
  offer(byId("places"), target.places.map(placeChip));
  byId("touch-figure").replaceChildren(target.card.querySelector("svg.body").cloneNode(true));
  markPlace();
}

export function hitLine(target, amount) {
  const weapon = asOneValue(form.elements.weapon.value, keywords);
  const [place] = chosen(form, "place");
  const how = [keyword("by", attacker()?.word), keyword("with", weapon), keyword("at", place)];
  return lineOf("hit", target.word, ...how, keyword("for", amount), ...chosen(form, "kind"));
}

export const missLine = (target) => lineOf("miss", target.word, keyword("by", attacker()?.word));

/** Opponents tend to stay paired, so each remembers the other. Failing that, it is whoever last struck that side. */
export function rememberStrike(target) {
  const by = attacker();
  const pairs = { ...recall("attackers", {}), [target.id]: by?.id ?? NOBODY, [target.side]: by?.id ?? NOBODY };
  const arms = { ...recall("weapons", {}), [by?.id ?? NOBODY]: [form.elements.weapon.value, by?.weapon] };
  const atTheTable = new Set([NOBODY, "party", "foe", ...everyone().map((one) => one.id)]);
  const current = (known) => Object.fromEntries(Object.entries(known).filter(([id]) => atTheTable.has(id)));
  remember("attackers", current(pairs));
  remember("weapons", current(arms));
}

function rememberedAttacker(target) {
  const pairs = recall("attackers", {});
  const isStanding = (id) => id === NOBODY || (id !== target.id && person(id)?.alive);
  return [pairs[target.id], pairs[target.side]].find(isStanding) ?? NOBODY;
}

/** The weapon last chosen here, unless the book has since put another in their hand. */
function rememberedWeapon(by) {
  const [weapon, wieldedThen] = recall("weapons", {})[by?.id ?? NOBODY] ?? [];
  const stillHolds = (by?.weapon ?? null) === (wieldedThen ?? null);
  return (stillHolds && weapon) || by?.weapon || "";
}

function armAttacker() {
  const select = form.elements.weapon;
  const weapon = rememberedWeapon(attacker());
  select.replaceChildren(new Option("Weapon", ""), ...weapons().map((group) => group.cloneNode(true)));
  if (![...select.options].some((option) => option.value === weapon)) select.add(make("option", {}, weapon), 1);
  select.value = weapon;
}

function placeChip({ name, lost, small }) {
  return chip("radio", "place", name, name, { disabled: lost, className: small ? "faint" : "" });
}

function markPlace() {
  const [place] = chosen(form, "place");
  for (const shape of byId("touch-figure").querySelectorAll("[data-location]")) {
    shape.classList.toggle("chosen", shape.dataset.location === place);
  }
}

on("change", "#attackers", armAttacker);
on("change", "#places", markPlace);
on("click", "#touch-figure [data-location]", (shape) => {
  const controls = [...byId("places").querySelectorAll("input")];
  controls.find((control) => control.value === shape.dataset.location)?.click();
});
