// Forms that ask the server as they are typed in: previews, searches and odds.

import { $, $$, make } from "./dom.js";
import { fieldsOf } from "./fields.js";
import { forget, latestOnly } from "./requests.js";

export async function preview(form) {
  const output = $("output", form), card = form.matches(".hit") && form.closest(".card");
  if (!output) return;
  const blank = form.amount && !form.amount.value.trim();
  if (blank) forget(form);
  const answer = blank ? {} : await latestOnly(form, fetch("/preview", { method: "POST", body: fieldsOf(form) }));
  if (!answer) return;
  output.textContent = answer.failure?.split("\n")[0] ?? ((form.dataset.preview === "whole" && answer.text) || answer.cost || "");
  output.className = answer.failure ? "hint" : "";
  if (card) card.dataset.lit = answer.band ?? "";
}

export async function look(form) {
  const into = document.getElementById(form.dataset.into);
  into.ariaBusy = true;
  const answer = await latestOnly(form, fetch(`${form.getAttribute("action")}?${fieldsOf(form)}`));
  if (answer === null) return;
  into.ariaBusy = false;
  if (answer.failure) into.replaceChildren(make("p", { className: "error", textContent: answer.failure }));
  else into.innerHTML = answer;
}

export function wake(root) {
  $$("[data-preview=now], [data-preview=whole]", root).forEach(preview);
  $$("[data-live]", root).forEach(look);
}
