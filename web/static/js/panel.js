// The panel that opens under a tapped card. It is outside every region, so a redraw never disturbs it.

import { byId, input, on, onSubmit } from "./dom.js";
import { enter } from "./entering.js";
import { everyone, person } from "./screen.js";
import { newKey } from "./server.js";
import * as several from "./several.js";
import * as strike from "./strike.js";
import * as tending from "./tending.js";

const form = byId("panel");
const tab = () => form.elements.tab.value;
const takesSeveral = () => tab() === "hurt" || tab() === "heal";
let target = null;
let request = null; // made when the entry is begun, so that however often it is sent it is recorded once

function open(id) {
  target = person(id);
  request = newKey();
  form.reset();
  form.hidden = false;
  form.elements.tab.value = target.firstTab;
  byId("panel-problems").replaceChildren();
  for (const part of [strike, several, tending]) part.begin(target);
  showState();
  target.card.scrollIntoView({ block: "nearest" });
  if (input.byKeyboard) firstControl().focus();
}

function firstControl() {
  const place = tab() === "hit" ? byId("places").querySelector("input:enabled") : null;
  return place ?? form.querySelector("input[name=tab]:checked");
}

function close() {
  if (!target) return;
  const hadFocus = form.contains(document.activeElement);
  const opener = person(target.id)?.card.querySelector("[data-select]");
  target = null;
  form.hidden = true;
  markCards();
  if (hadFocus && input.byKeyboard) (opener ?? byId("line")).focus();
}

function showState() {
  if (!target) return; // a field that was being typed in reports its change as the panel closes
  form.dataset.tab = tab();
  byId("panel-name").textContent = target.name;
  byId("panel-health").textContent = target.health;
  byId("panel-line").textContent = amountLine(form.elements.amount.value.trim() || "…") ?? "";
  markCards();
}

function markCards() {
  let selected = [];
  if (target) selected = takesSeveral() ? several.targets() : [target.id];
  for (const one of everyone()) one.card.classList.toggle("selected", selected.includes(one.id));
}

function amountLine(amount) {
  if (tab() === "hit") return strike.hitLine(target, amount);
  if (tab() === "hurt") return several.hurtLine(amount);
  if (tab() === "heal") return several.healLine(amount);
  return null;
}

async function record(line) {
  const mine = request;
  if (tab() === "hit") strike.rememberStrike(target);
  const done = await enter(line, { request, problems: byId("panel-problems") });
  if (done && request === mine) close();
}

/** The target may have been renamed, killed or taken off the roster by another page. What was chosen stays. */
function followRedraw() {
  if (!target) return;
  target = person(target.id) ?? target;
  for (const part of [strike, several, tending]) part.refresh(target);
  showState();
}

/** A digit typed anywhere in the panel is the start of the amount. */
function onKey(event) {
  const isTyping = event.target.matches("input[type=text]");
  if (/^\d$/.test(event.key) && !isTyping && !event.ctrlKey && !event.metaKey) form.elements.amount.focus();
}

on("click", "[data-select]", (button) => {
  const id = button.dataset.select;
  if (target && takesSeveral() && person(id).alive) several.toggle(id);
  else if (target?.id === id) close();
  else open(id);
});
on("click", "#panel [data-amount]", (button) => record(amountLine(button.dataset.amount)));
on("click", "#panel [data-records]", (button) => {
  const isMiss = button.dataset.records === "miss";
  record(isMiss ? strike.missLine(target) : tending.buttonLine(target, button));
});
on("click", "#close-panel, #panel [data-open]", close);
onSubmit("#panel", () => {
  const amount = form.elements.amount.value.trim();
  const line = amount ? amountLine(amount) : null;
  if (line) record(line);
  else form.elements.amount.focus();
});
for (const type of ["change", "input"]) on(type, "#panel", showState);
form.addEventListener("keydown", onKey);
document.addEventListener("redrawn", followRedraw);
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.defaultPrevented && !document.querySelector("dialog[open]")) close();
});
