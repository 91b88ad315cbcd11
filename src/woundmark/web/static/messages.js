// Telling the user what happened.

import { $, $$, dialog, panel } from "./dom.js";
import { showBeside, worded } from "./errors.js";

const box = $("#toast");
const told = new Set($$("#log > li").map(({ id }) => id));
let timer;

// What the page already shows is `quiet`: only a screen reader says it.
export function toast(text, { isError = false, quiet = false, buttons = [], lasting = buttons.length > 0 } = {}) {
  const home = dialog.open ? dialog : $("main"); // a dialog covers everything outside it
  if (box.parentElement !== home) home.append(box);
  box.style.setProperty("--header", `${$("header").offsetHeight}px`); // it leaves Fear and countdowns in sight
  box.className = isError ? "error" : quiet && !lasting ? "unseen" : "";
  box.replaceChildren(...worded(text ?? ""), buttons.length ? "\n" : "", ...buttons);
  clearTimeout(timer);
  timer = setTimeout(() => box.replaceChildren(), lasting ? 60000 : isError ? 15000 : 6000);
}

// Beside the form that it is about, if that is still open.
export function complain(text, buttons = [], source = null, needs = null) {
  if (source?.matches("#dialog-body form, .prepare form, .creature form")) return showBeside(source, text, needs, buttons);
  const place = dialog.open ? $("#dialog-error") : panel.contains(source) && $(".error", panel);
  if (!place) return toast(text, { isError: true, buttons });
  place.replaceChildren(...worded(text), ...buttons);
  place.scrollIntoView({ block: "nearest" });
}

// Another player's move can cost this one something.
document.addEventListener("swapped", ({ target }) => {
  if (target.matches?.("#log [data-news]") && !told.has(target.id)) toast(target.dataset.news);
  told.add(target.id);
});

// Show the same message after a reload.
export const carryOver = () => history.replaceState({ said: box.firstChild?.textContent }, "");

if (history.state?.said) toast(history.state.said, { lasting: true });
history.replaceState(null, "");
dialog.addEventListener("close", () => $("main").append(box));
