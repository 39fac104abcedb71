// What the last entry from this page came to. It stays until the next, or until it is put away.

import { byId, on, parsed } from "./dom.js";

export const receiptSlot = byId("receipt");

export function showReceipt(html) {
  receiptSlot.replaceChildren(parsed(html));
}

on("click", "[data-dismiss]", (button) => button.closest(".notice").remove());
