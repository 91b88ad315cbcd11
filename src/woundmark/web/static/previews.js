// Forms that ask the server as they are typed in: previews, searches and odds.

import { $, $$, make } from "./dom.js";
import { fieldsOf } from "./fields.js";
import { watch } from "./forecast.js";
import { forget, latestOnly } from "./requests.js";

async function preview(form) {
  const output = $("output", form);
  if (!output) return;
  const blank = form.amount && !form.amount.value.trim();
  if (blank) forget(form);
  const answer = blank ? {} : await latestOnly(form, fetch("/preview", { method: "POST", body: fieldsOf(form) }));
  if (!answer) return;
  output.textContent = answer.failure?.split("\n")[0] ?? answer.cost ?? "";
  output.className = answer.failure ? "hint" : "";
  form.dataset.lit = answer.band ?? "";
}

export async function look(form) {
  const into = document.getElementById(form.dataset.into), address = `${form.getAttribute("action")}?${fieldsOf(form)}`;
  if ("streams" in form.dataset) return watch(address, into);
  into.setAttribute("aria-busy", true);
  const answer = await latestOnly(form, fetch(address));
  if (answer === null) return;
  into.removeAttribute("aria-busy");
  if (answer.failure) into.replaceChildren(make("p", { className: "error", textContent: answer.failure }));
  else into.innerHTML = answer;
}

export function wake(root) {
  $$("[data-preview]", root).forEach(preview);
  $$("[data-live]:not([data-live=asked])", root).forEach(look);
}

let typingTimer;

document.addEventListener("input", ({ target: { form } }) => {
  if (form && "preview" in form.dataset) preview(form);
  if (form && "live" in form.dataset) {
    clearTimeout(typingTimer);
    typingTimer = setTimeout(() => form.isConnected && look(form), 150);
  }
});
document.addEventListener("swapped", ({ target }) => wake(target));
document.addEventListener("news", () => $$("[data-live=table]").filter((form) => form.offsetParent).forEach(look));
