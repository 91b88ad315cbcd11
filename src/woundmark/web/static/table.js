// Taps and keys. The page sends forms, and swaps in what the server renders. It knows no rule.

import { openDialog } from "./dialogs.js";
import { $, $$, dialog } from "./dom.js";
import { fieldsOf } from "./fields.js";
import { look, preview, wake } from "./previews.js";
import { send } from "./sending.js";
import "./stream.js";

function tapBox(box) {
  const track = box.closest("[data-track]"), boxes = [...box.parentElement.children];
  const full = box.classList.contains("full"), edge = $(`[data-key=${full ? "less" : "more"}]`, track);
  const count = Math.abs(boxes.indexOf(box) - boxes.indexOf(edge)) + 1, card = box.closest(".card"), { name } = card.dataset;
  // While a hit asks about a slot, a tap on one is the answer. Marked by hand, it would do nothing against the hit.
  const asked = full && track.dataset.track === "armor" ? $$(".owed [name=slots][value='1'], .owed [name=slot]", card) : [];
  if (asked.length) return asked.find((control) => !control.checked)?.click();
  const fields = track.dataset.track === "hope"
    ? { command: "hope", name, action: full ? "spend" : "gain", amount: count }
    : { command: full ? "mark" : "heal", name, track: track.dataset.track, boxes: count };
  send(track, "/do", new URLSearchParams(fields));
}

let lastTap = { timeStamp: -Infinity };

document.addEventListener("click", (event) => {
  const box = event.target.closest(".track div > *"), button = event.target.closest("button");
  const sends = box || button?.dataset.send || (button?.form && button.type === "submit" && button.form.method !== "dialog");
  // The first tap's result can arrive before the second lands, and put another button under the finger.
  if (sends && event.detail) {
    const near = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < 16;
    if (near && event.timeStamp - lastTap.timeStamp < 400) return event.preventDefault();
    lastTap = event;
  }
  const { send: fields, to, dialog: address, open } = button?.dataset ?? {};
  if (box) tapBox(box);
  else if (fields) send(button, to ?? "/do", new URLSearchParams(fields));
  else if (address) openDialog(address, { keepTyping: button.matches(".tabs *") });
  else if (open) openDialog(`/dialog/${open}?${fieldsOf($("form.hit", button.closest(".card")))}`);
  else if (event.target.matches("input[readonly]")) event.target.select();
  else if (event.target.id === "toast") event.target.replaceChildren();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") === "dialog") return;
  event.preventDefault();
  if (form.dataset.into) look(form);
  else send(form, form.getAttribute("action") ?? "/do", fieldsOf(form, event.submitter));
});

let typingTimer;

document.addEventListener("input", ({ target: { form } }) => {
  if (form && "preview" in form.dataset) preview(form);
  if (form && "live" in form.dataset) {
    clearTimeout(typingTimer);
    typingTimer = setTimeout(() => form.isConnected && look(form), 150);
  }
});

document.addEventListener("keydown", (event) => {
  const fields = () => $$("form.hit [name=amount]").filter((field) => field.offsetParent);
  const step = event.target.matches("form.hit [name=amount]") && { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) fields().at((fields().indexOf(event.target) + step) % fields().length).focus();
  else if (event.key === "/" && !dialog.open && !event.target.matches("input, textarea")) fields()[0]?.focus();
  else if (!(event.repeat && event.key === "Enter")) return;
  event.preventDefault();
});
wake(document);
