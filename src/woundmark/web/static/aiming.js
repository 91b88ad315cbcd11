// Picking a move's targets on their own cards. The panel's boxes hold the choice, and the cards mirror them.

import { $, $$, hasMouse, panel } from "./dom.js";

const boxes = () => $$("[name=target][type=checkbox]", panel);
const boxOf = (row) => boxes().find(({ value }) => value === row?.dataset.who);
let order = [];

// In the order picked, since a spell that bursts rolls against the first.
export const inOrder = (targets) => targets.sort((a, b) => order.indexOf(a) - order.indexOf(b));

function mirror() {
  const aiming = boxes().length > 0, actor = $("[name=actor]", panel)?.value, about = $("[data-about]", panel)?.dataset.about;
  if (!aiming && !about && !$(".aiming, .open")) return;
  $("main").classList.toggle("aiming", aiming);
  for (const card of $$("main .card")) card.classList.toggle("acting", !!$(`[data-who="${actor}"]`, card));
  for (const row of $$("main [data-who]")) {
    const box = boxOf(row), name = $(".name", row);
    row.classList.toggle("open", row.dataset.who === about);
    row.classList.toggle("picked", !!box?.checked);
    if (box) name?.setAttribute("aria-pressed", box.checked);
    else name?.removeAttribute("aria-pressed");
  }
}

// Whether this tap was a pick. The card of whoever acts keeps its other moves.
export function pick({ target, detail }) {
  const card = target.closest(".aiming .card");
  if (!card || (card.matches(".acting") && !target.closest(".name"))) return false;
  const rows = $$("[data-who]", card).filter(boxOf);
  const row = target.closest("[data-who]") ?? rows.find((each) => !boxOf(each).checked) ?? rows[0];
  const box = boxOf(row);
  // One that started picked is tapped out of habit, and stays.
  if (box?.checked && !order.includes(box.value)) order.push(box.value);
  else box?.click();
  if (detail && hasMouse()) ($("[data-first]", panel) ?? $(".confirm", panel)).focus({ preventScroll: true });
  return true;
}

export function pickSide(side) {
  const all = boxes().filter((box) => box.dataset.side === side), wanted = all.some((box) => !box.checked);
  for (const box of all) if (box.checked !== wanted) box.click();
}

panel.addEventListener("input", ({ target: box }) => {
  if (box.name === "target" && box.checked) {
    order = [...order.filter((value) => value !== box.value), box.value];
    if ($("[data-one]", panel) && !$("[data-several]:checked", panel)) for (const other of boxes()) other.checked = other === box;
  }
  mirror();
});
panel.addEventListener("opened", () => (order = []));
document.addEventListener("swapped", mirror);
