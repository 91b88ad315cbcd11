// Each offer keeps its row for as long as it lasts, and a new one takes the lowest that is free.

import { $ } from "./dom.js";

const list = $("#offers"), rows = new Map();

function arrange() {
  const offers = [...list.children];
  for (const id of rows.keys()) if (!offers.some((offer) => offer.id === id)) rows.delete(id);
  for (const { id } of offers) {
    let row = 0;
    while (!rows.has(id) && [...rows.values()].includes(row)) row++;
    if (!rows.has(id)) rows.set(id, row);
  }
  const highest = Math.max(...rows.values());
  for (const offer of offers) offer.style.gridRow = highest - rows.get(offer.id) + 1;
}

if (list) {
  arrange();
  document.addEventListener("updated", arrange);
}
