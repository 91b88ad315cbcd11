// Undo for what was done on the pages for preparing. It never takes back what happened at the table.

import { $, shown } from "./dom.js";
import { complain, toast } from "./messages.js";
import { post } from "./outbox.js";

const MOST = 100;
const button = $("#undo"), campaign = $("meta[name=campaign]").content;

// A browser may refuse to store anything. The page then works, and forgets.
export function kept(storage, name) {
  const key = `${campaign} ${name}`;
  return {
    get() { try { return JSON.parse(window[storage].getItem(key)); } catch { return null; } },
    set(value) { try { window[storage].setItem(key, JSON.stringify(value)); } catch { /* as above */ } },
  };
}

// After a restore the page has another name, and the old entries mean nothing.
const stored = kept("sessionStorage", `undo ${shown.page}`);
let steps = stored.get() ?? [];

function show() {
  stored.set(steps);
  button.disabled = !steps.length;
  button.title = steps.length ? `Undo: ${steps.at(-1).said}` : "";
}

// A step has what was `said` of it, and the log's `entry` or the `plan` from before it.
export function remember(step) {
  steps = [...steps, { ...step, page: location.pathname, search: location.search }].slice(-MOST);
  show();
}

export const savedPlan = kept("localStorage", "plan");

button.addEventListener("click", async () => {
  const step = steps.pop();
  show();
  if (button.disabled) $("main").focus({ preventScroll: true });
  try {
    if (step.entry) await post(`/do?seen=${shown.seen}`, new URLSearchParams({ command: "undo", entry: step.entry }));
  } catch (error) {
    return complain(error.message);
  }
  if (step.plan) savedPlan.set(step.plan);
  toast(`Taken back: ${step.said}`);
  const address = step.page === "/prepare" ? step.page : step.page + step.search;
  if (![location.pathname, location.pathname + location.search].includes(address)) location.assign(address);
  else if (step.plan) document.dispatchEvent(new CustomEvent("undone", { detail: step.plan }));
});

document.addEventListener("sent", ({ detail: { answer, source } }) => {
  // What is sent to the table is the table's to take back.
  if (answer.entry && !source.dataset.goTo) remember({ entry: answer.entry, said: answer.text.split("\n")[0] });
});
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
show();

// A creature that was just made opens its page, which shows what was said of it.
export const news = kept("sessionStorage", "news");

export function openMade(answer) {
  news.set(answer.text);
  const { name } = answer.events.find((event) => event.name);
  location.assign(`/creature?${new URLSearchParams({ name: `#${name}` })}`);
}
