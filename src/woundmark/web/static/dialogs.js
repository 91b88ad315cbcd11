// Opening a dialog, which the server renders.

import { $, $$, announce, dialog, hasMouse, make } from "./dom.js";
import { complain } from "./messages.js";
import { latestOnly } from "./requests.js";
import { swap } from "./swapping.js";

const body = (html) => make("div", { id: "dialog-body", innerHTML: html });
let lastHtml;

export async function openDialog(address, { keepTyping } = {}) {
  const answer = await latestOnly(dialog, fetch(address));
  if (!answer) return;
  if (answer.failure) return complain(answer.failure);
  const texts = "input:not([type]), textarea";
  const typed = keepTyping ? $$(texts, dialog).filter((field) => field.value !== field.defaultValue) : [];
  $("#dialog-body").replaceWith(body((lastHtml = answer)));
  for (const { name, value } of typed) {
    const field = $$(texts, dialog).find((each) => each.name === name && each.value === each.defaultValue);
    if (field) Object.assign(field, { value }).dispatchEvent(new Event("input", { bubbles: true }));
  }
  dialog.dataset.address = address;
  $("#dialog-error").textContent = "";
  if (!dialog.open) {
    $("#toast").replaceChildren();
    dialog.showModal();
  }
  const field = hasMouse() && !$("[data-follows]", dialog) && $("input:not([type=hidden], [type=file], [readonly]), select", dialog);
  (field || $(".tabs [aria-pressed=true]", dialog) || $(".close", dialog)).focus();
  announce("swapped", $("#dialog-body"));
}

export async function refreshDialog() {
  const { address } = dialog.dataset, answer = await latestOnly(refreshDialog, fetch(address));
  if (!answer || answer.failure || answer === lastHtml || !dialog.open || address !== dialog.dataset.address) return;
  swap($("#dialog-body"), body((lastHtml = answer)));
}

// A panel would open under it.
dialog.addEventListener("click", ({ target }) => target.closest("[data-panel]") && dialog.close());
document.addEventListener("news", () => dialog.open && $("[data-follows]", dialog) && refreshDialog());
