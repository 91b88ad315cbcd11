// The panel beside the cards, or on a phone below them: a move to aim and confirm, or one creature's tools.

import { $, $$, announce, dialog, hasMouse, panel, parsed } from "./dom.js";
import { complain } from "./messages.js";
import { forget, latestOnly } from "./requests.js";
import { keyOf, swap } from "./swapping.js";

let address, lastHtml, openerKey, openings = 0;

export async function openPanel(to, opener) {
  if (opener) opener.setAttribute("aria-busy", true);
  const answer = await latestOnly(panel, fetch(to));
  if (opener) opener.removeAttribute("aria-busy");
  if (!answer) return;
  if (answer.failure) return complain(answer.failure);
  if (opener && !panel.contains(opener)) openerKey = keyOf(opener);
  [address, lastHtml] = [to, answer];
  dialog.close();
  $("#toast").replaceChildren();
  panel.replaceChildren(parsed(answer));
  panel.hidden = false;
  panel.dataset.opening = ++openings; // so that a slow answer closes only the panel that asked
  announce("opened", panel);
  announce("swapped", panel);
  ((hasMouse() && $("[data-first]", panel)) || $("h2", panel)).focus({ preventScroll: true });
}

export function closePanel() {
  forget(panel);
  if (panel.hidden) return;
  const hadFocus = panel.contains(document.activeElement);
  panel.hidden = true;
  panel.replaceChildren();
  announce("swapped", panel);
  const opener = $$("button[data-panel]").find((button) => keyOf(button) === openerKey);
  if (hadFocus) (opener ?? $("main")).focus({ preventScroll: true });
}

async function follow() {
  const from = address, answer = panel.hidden ? null : await latestOnly(follow, fetch(from));
  if (!answer || answer === lastHtml || panel.hidden || from !== address) return;
  if (answer.refused) closePanel(); // its creature has left
  else if (!answer.failure) swap(panel.firstElementChild, parsed((lastHtml = answer)));
}

document.addEventListener("news", follow);
document.addEventListener("keydown", ({ key }) => key === "Escape" && !dialog.open && closePanel());
