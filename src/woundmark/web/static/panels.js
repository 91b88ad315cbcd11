// The panel beside the cards, or on a phone below them: a move to aim and confirm, or one creature's tools.

import { $, $$, announce, dialog, hasMouse, panel, parsed } from "./dom.js";
import { fieldsOf } from "./fields.js";
import { complain } from "./messages.js";
import { morph } from "./morphing.js";
import { forget, latestOnly } from "./requests.js";
import { keyOf, swap } from "./swapping.js";

let address, lastHtml, openerKey, openings = 0;

// Real dice change nothing that a move needs.
const isDice = (name) => /^(total|with|damage|roll)\b/.test(name);

// Resolves to the fields to send, if the move leaves nothing to say and so needs no panel.
export async function openPanel(to, opener) {
  if (opener) opener.setAttribute("aria-busy", true);
  const answer = await latestOnly(panel, fetch(to));
  if (opener) opener.removeAttribute("aria-busy");
  if (!answer) return;
  if (answer.failure) return complain(answer.failure);
  const fresh = parsed(answer);
  if ("atOnce" in fresh.dataset) return new URLSearchParams(new FormData(fresh));
  if (opener && !panel.contains(opener)) openerKey = keyOf(opener);
  [address, lastHtml] = [to, answer];
  dialog.close();
  $("#toast").replaceChildren();
  panel.replaceChildren(fresh);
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

// A move's panel is asked for with all that it says so far.
function addressNow(form) {
  if (!form.dataset.asks) return address;
  const said = [...fieldsOf(form)].filter(([name, value]) => value && !isDice(name));
  return `${form.dataset.asks}?${new URLSearchParams([...said, ["again", 1]])}`;
}

async function follow() {
  if (panel.hidden) return;
  const form = panel.firstElementChild, opening = openings;
  panel.dataset.asking = "";
  const answer = await latestOnly(follow, fetch(addressNow(form)));
  if (!answer) return;
  delete panel.dataset.asking;
  if (answer === lastHtml || panel.hidden || opening !== openings) return;
  if (answer.refused) return closePanel(); // its creature has left
  if (answer.failure) return;
  const fresh = parsed((lastHtml = answer));
  if (!form.dataset.asks) return swap(form, fresh);
  morph(form, fresh);
  announce("swapped", form);
}

document.addEventListener("input", ({ target }) => {
  if (!target.form?.dataset.asks) return;
  $(".error", panel).textContent = "";
  if (target.name && !isDice(target.name)) follow();
});
document.addEventListener("news", follow);
document.addEventListener("keydown", ({ key }) => key === "Escape" && !dialog.open && closePanel());
