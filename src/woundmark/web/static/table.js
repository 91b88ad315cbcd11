// Taps and keys. The page sends forms, and swaps in what the server renders. It knows no rule.

import { pick, pickSide } from "./aiming.js";
import { tapBox } from "./boxes.js";
import { openDialog } from "./dialogs.js";
import { asksAboutTotal } from "./dice.js";
import { $, $$, dialog } from "./dom.js";
import { fieldsOf } from "./fields.js";
import "./offers.js";
import { closePanel, openPanel } from "./panels.js";
import { look, wake } from "./previews.js";
import "./rewording.js";
import { send } from "./sending.js";
import "./stream.js";

const NO_TAP = { timeStamp: -Infinity };
let lastTap = NO_TAP;

// The first tap's result can arrive before the second lands, and put something else under the finger.
function isEcho(event, control, sends) {
  if (!event.detail) return false;
  const near = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < 10;
  const patience = control?.dataset.send && control.dataset.send === lastTap.sent && "repeats" in control.dataset ? 300 : 700;
  if (near && event.timeStamp - lastTap.timeStamp < patience) return true;
  const { clientX, clientY, timeStamp } = event;
  lastTap = sends ? { clientX, clientY, timeStamp, sent: control.dataset.send } : NO_TAP;
  return false;
}

document.addEventListener("click", (event) => {
  const { target } = event, box = target.closest(".track .boxes > *"), button = target.closest("button");
  if (pick(event)) return;
  const submits = button?.form && button.type === "submit" && button.form.getAttribute("method") !== "dialog";
  if (isEcho(event, box ?? button, box || submits || button?.dataset.send || button?.closest(".offer"))) return event.preventDefault();
  const data = button?.dataset ?? {};
  if (box) tapBox(box);
  else if (data.send) send(button, data.to ?? "/do", new URLSearchParams(data.send));
  else if (data.dialog) openDialog(data.dialog, { keepTyping: button.matches(".tabs *") });
  else if (data.panel) openPanel(data.panel, button).then((fields) => fields && send(button, "/do", fields));
  else if (data.side) pickSide(data.side);
  else if ("closes" in data) closePanel();
  else if (target.matches("input[readonly]")) target.select();
  else if (target.id === "toast") target.replaceChildren();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") === "dialog") return;
  event.preventDefault();
  if (form.dataset.into) return look(form);
  const fields = fieldsOf(form, event.submitter);
  if (!asksAboutTotal(form, fields)) send(form, form.getAttribute("action") ?? "/do", fields);
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event, names = () => $$("main .name");
  const step = target.matches("main .name") && { ArrowDown: 1, ArrowUp: -1 }[key];
  const free = !dialog.open && !target.matches("input:not([type=checkbox], [type=radio]), textarea, select");
  if (step) names().at((names().indexOf(target) + step) % names().length).focus();
  else if (key === "/" && free) names()[0]?.focus();
  else if (key === "." && free) ($("#panel [data-first]") ?? $("#panel .confirm") ?? $(".ask :is(button, input, summary), #offers button"))?.focus();
  else if (!(event.repeat && key === "Enter")) return;
  event.preventDefault();
});
wake(document);
