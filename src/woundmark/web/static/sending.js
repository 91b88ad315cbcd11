// Sending a form or a button's command, and acting on the answer.

import { openDialog } from "./dialogs.js";
import { $, $$, dialog, make, shown } from "./dom.js";
import { complain, toast } from "./messages.js";
import { post } from "./outbox.js";
import { preview } from "./previews.js";

const pending = new Set();

export async function send(source, address, body) {
  const change = { source, what: `${new URLSearchParams(body)}` }, seen = source.dataset.seen ?? shown.seen;
  if ([...pending].some((other) => other.source === source && other.what === change.what)) {
    if (!$("#sending").hidden) toast("That is already on its way, and will count once.");
    return;
  }
  pending.add(change);
  source.ariaBusy = true;
  const inDialog = dialog.contains(source);
  $("#dialog-error").textContent = "";
  try {
    const answer = await post(`${address}?seen=${seen}`, body);
    clearHit(body);
    if (answer.report) {
      source.reset();
      return void ($("output", source).textContent = answer.report);
    }
    if (inDialog) await moveOn(source);
    const offers = (answer.offers ?? []).map(([label, fields]) => offer(label, { send: fields, to: "/fall" }));
    toast(answer.text, { buttons: offers, lasting: answer.lasting });
  } catch (error) {
    if ($("output.report", source)) $("output.report", source).textContent = "";
    if (error.needs === "file") for (const field of $$("[type=file]", source)) field.value = "";
    // The refusal lists what would go as the log stood then. With that `seen`, a log that has moved on is refused.
    const cascade = offer("Take back all of these", { send: `${body}&cascade=true`, seen });
    complain(error.message, error.needs === "cascade" ? [cascade] : []);
  } finally {
    pending.delete(change);
    source.ariaBusy = false;
  }
}

// The damage that was typed on a card has been dealt.
function clearHit(body) {
  const form = body.get("command") === "hit" && $(`.card[data-name="${body.get("name")}"] form.hit`);
  if (!form || form.amount.value !== body.get("amount")) return;
  form.reset();
  preview(form);
}

// After a change, a dialog leads to another, stays or closes. If the user has already left it, nothing happens.
async function moveOn(source) {
  if (!dialog.open || !dialog.contains(source) || source.closest("#toast")) return;
  const then = source.closest("[data-then]")?.dataset.then, stay = source.closest("[data-stay]")?.dataset.stay;
  if (then) await openDialog(then);
  else if (stay === undefined) dialog.close();
  else if (stay === "") await openDialog(dialog.dataset.address, { refresh: true });
}

function offer(label, data) {
  const button = make("button", { textContent: label });
  Object.assign(button.dataset, data);
  return button;
}
