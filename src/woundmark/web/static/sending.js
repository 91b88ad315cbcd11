// Sending a form or a button's command, and acting on the answer.

import { openDialog, refreshDialog } from "./dialogs.js";
import { $, $$, dialog, make, panel, shown } from "./dom.js";
import { clearErrors } from "./errors.js";
import { complain, toast } from "./messages.js";
import { post } from "./outbox.js";
import { closePanel } from "./panels.js";

const pending = new Set();

export async function send(source, address, body) {
  const change = { source, what: `${new URLSearchParams(body)}` }, seen = source.dataset.seen ?? shown.seen;
  if ([...pending].some((other) => other.source === source && other.what === change.what)) {
    if (!$("#sending").hidden) toast("That is already on its way, and will count once.");
    return;
  }
  pending.add(change);
  source.setAttribute("aria-busy", true);
  const inDialog = dialog.contains(source), opening = panel.contains(source) && panel.dataset.opening;
  const stays = source.closest("[data-stay]"), tracked = source.closest("[data-track], [data-stay], .tags");
  for (const place of $$("#dialog-error, #panel .error")) place.textContent = "";
  clearErrors();
  try {
    const answer = await post(`${address}?seen=${seen}`, body);
    document.dispatchEvent(new CustomEvent("sent", { detail: { answer, source, fields: body } }));
    if (answer.report) {
      source.reset();
      return void ($("output", source).textContent = answer.report);
    }
    if (answer.then) return await openDialog(answer.then);
    if (inDialog) await moveOn(source);
    else if (opening === panel.dataset.opening && !stays) closePanel();
    if (source.dataset.goTo) return location.assign(source.dataset.goTo);
    const offers = (answer.offers ?? []).map(([label, fields]) => offer(label, { send: fields }));
    const logged = !dialog.open && (tracked || getComputedStyle($("aside") ?? panel).getPropertyValue("--beside"));
    toast((!inDialog && answer.line) || answer.text, { buttons: offers, quiet: logged && answer.entry, lasting: answer.lasting });
  } catch (error) {
    if ($("output.report", source)) $("output.report", source).textContent = "";
    if (error.needs === "file") for (const field of $$("[type=file]", source)) field.value = "";
    complain(error.message, waysOn(error.needs, body, seen), opening ? panel : source, error.needs);
  } finally {
    pending.delete(change);
    source.removeAttribute("aria-busy");
  }
}

function waysOn(needs, body, seen) {
  // The refusal lists what would go as the log stood then. With that `seen`, a log that has moved on is refused.
  if (needs === "cascade") return [offer("Take back all of these", { send: `${body}&cascade=true`, seen })];
  return needs === "anyway" && $(".gm") ? [offer("Do it anyway", { send: `${body}&anyway=true` })] : [];
}

// After a change, a dialog leads to another, stays or closes. If the user has already left it, nothing happens.
async function moveOn(source) {
  if (!dialog.open || !dialog.contains(source) || source.closest("#toast")) return;
  const then = source.closest("[data-then]")?.dataset.then, stay = source.closest("[data-stay]")?.dataset.stay;
  if (then) return openDialog(then);
  if (stay === undefined) return dialog.close();
  if (stay === "as-is") return;
  source.reset?.();
  await refreshDialog();
}

export function offer(label, data) {
  const button = make("button", { type: "button", textContent: label });
  Object.assign(button.dataset, data);
  return button;
}
