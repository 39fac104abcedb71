// What the referee's page now shows: the last entry that it knows of, and who is at the table.

import { announce, byId } from "./dom.js";
import { redraw } from "./regions.js";

let shown = JSON.parse(document.body.dataset.shown);

export const campaign = shown.campaign;
export const head = () => shown.head;

/** Snapshots come by the stream and with answers to entries, so an older one can arrive after a newer. */
export function show(snapshot) {
  if (snapshot.campaign !== campaign) return location.reload();
  if (snapshot.run === shown.run && snapshot.serial < shown.serial) return;
  shown = { ...shown, ...snapshot };
  redraw(snapshot.regions);
  announce("redrawn");
}

export function everyone() {
  return [...document.querySelectorAll("#board [data-person]")].map((card) => ({
    ...JSON.parse(card.dataset.person),
    card,
  }));
}

export const person = (id) => everyone().find((one) => one.id === id);
export const weapons = () => [...byId("weapons").children];
