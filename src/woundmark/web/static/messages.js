// Telling the user what happened.

import { $, dialog } from "./dom.js";

const box = $("#toast");
let timer;

export function toast(text, { isError = false, buttons = [], lasting = buttons.length > 0 } = {}) {
  (dialog.open ? dialog : document.body).append(box); // a dialog covers everything outside it
  box.className = isError ? "error" : "";
  box.replaceChildren(text ?? "", buttons.length ? "\n" : "", ...buttons);
  clearTimeout(timer);
  timer = setTimeout(() => box.replaceChildren(), lasting ? 60000 : isError ? 15000 : 5000);
}

export function complain(text, buttons = []) {
  if (!dialog.open) return toast(text, { isError: true, buttons });
  $("#dialog-error").replaceChildren(text, ...buttons);
  $("#dialog-error").scrollIntoView({ block: "nearest" });
}

// Show the same message after a reload.
export const carryOver = () => history.replaceState({ said: box.firstChild?.textContent }, "");

if (history.state?.said) toast(history.state.said, { lasting: true });
history.replaceState(null, "");
dialog.addEventListener("close", () => document.body.append(box));
