// Marks that follow a feature's words as they are typed.

import { $, $$, make } from "./dom.js";
import { answerOf } from "./requests.js";

const busy = new WeakSet();
const fieldsIn = (form) => new URLSearchParams(new FormData(form));

// One question at a time. What was typed meanwhile is asked about next.
async function read(form) {
  if (busy.has(form)) return;
  const body = fieldsIn(form), asked = `${body}`, into = $(".reading", form);
  if (!body.get("text").trim()) return into.replaceChildren();
  if (!body.get("feature").trim()) body.set("feature", "New feature");
  busy.add(form);
  try {
    const isFirst = !into.firstChild;
    into.innerHTML = await answerOf(await fetch("/reading", { method: "POST", body }));
    if (isFirst) form.scrollIntoView({ block: "nearest" });
  } catch (error) {
    into.replaceChildren(make("p", { className: "error", textContent: error.refused ? error.message : "The table cannot be reached." }));
  }
  busy.delete(form);
  if (`${fieldsIn(form)}` !== asked) read(form);
}

const readOpen = ({ target }) => $$("details[open] > [data-reads]", target).forEach(read);

document.addEventListener("input", ({ target: { form } }) => form && "reads" in form.dataset && read(form));
document.addEventListener("toggle", readOpen, true);
document.addEventListener("sent", ({ detail: { source } }) => {
  if (!("reads" in source.dataset)) return;
  source.reset();
  const details = source.closest("details");
  details.open = false;
  $("summary", details).focus();
});
