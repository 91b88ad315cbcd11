// Opening a dialog, which the server renders.

import { $, $$, dialog } from "./dom.js";
import { complain } from "./messages.js";
import { look, wake } from "./previews.js";
import { latestOnly } from "./requests.js";

export async function openDialog(address, { refresh, keepTyping } = {}) {
  if (refresh && !dialog.open) return;
  const answer = await latestOnly(dialog, fetch(address));
  if (!answer || (refresh && !dialog.open)) return;
  if (answer.failure) return complain(answer.failure);
  const texts = "input:not([type]), textarea";
  const typed = keepTyping ? $$(texts, dialog).filter((field) => field.value !== field.defaultValue) : [];
  $("#dialog-body").innerHTML = answer;
  for (const field of $$(texts, dialog)) field.value = typed.find(({ name }) => name === field.name)?.value ?? field.value;
  dialog.dataset.address = address;
  $("#dialog-error").textContent = "";
  if (!dialog.open) {
    $("#toast").replaceChildren();
    dialog.showModal();
  }
  const field = matchMedia("(pointer: fine)").matches && $("input:not([type=hidden], [readonly]), select", dialog);
  (field || $(".tabs [aria-pressed=true]", dialog) || $(".close", dialog)).focus();
  wake(dialog);
}

// The table has changed under an open dialog.
export function follow() {
  if (!dialog.open) return;
  if ($("[data-follows]", dialog)) openDialog(dialog.dataset.address, { refresh: true });
  else $$("[data-live=table]", dialog).forEach(look);
}
