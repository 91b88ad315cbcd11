// A tap on a box marks or clears up to it.

import { $, $$ } from "./dom.js";
import { send } from "./sending.js";

export function tapBox(box) {
  const row = box.closest("[data-track]"), { track } = row.dataset, boxes = [...box.parentElement.children];
  const full = box.classList.contains("full"), edge = $(`[data-key=${full ? "less" : "more"}]`, row);
  const depth = (each) => Math.abs(boxes.indexOf(each) - boxes.indexOf(edge)) + 1;
  // Taps that are still on their way have already claimed their boxes.
  const claimed = $$("[aria-busy=true]", row).filter((each) => each !== box && each.classList.contains("full") === full);
  const count = depth(box) - Math.max(0, ...claimed.map(depth)), name = box.closest("[data-who]")?.dataset.who;
  // While a hit asks about a slot, a tap on one is the answer. Marked by hand, it would do nothing against the hit.
  const asked = full && track === "armor" ? $$(`.ask[data-who="${name}"] :is([name=slots][value='1'], [name=slot])`) : [];
  if (asked.length) return asked.find((control) => !control.checked)?.click();
  if (count < 1) return;
  const counted = { command: track, action: full ? "spend" : "gain", amount: count };
  const fields = { fear: counted, hope: { ...counted, name } }[track] ?? { command: full ? "mark" : "heal", name, track, boxes: count };
  send(box, "/do", new URLSearchParams(fields));
}
