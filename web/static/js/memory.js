// What this browser remembers of one campaign's table: who fights whom with what, the dice, entries not yet sent.

import { campaign } from "./screen.js";

const withoutStorage = new Map();
const keyOf = (name) => `woundbook:${campaign}:${name}`;

export function recall(name, otherwise) {
  if (withoutStorage.has(name)) return withoutStorage.get(name);
  try {
    return JSON.parse(localStorage.getItem(keyOf(name))) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(value));
    withoutStorage.delete(name);
  } catch {
    withoutStorage.set(name, value); // storage is full or switched off, so this lasts as long as the page
  }
}
