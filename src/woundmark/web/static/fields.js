// What a form sends, and fields that multiply as they are filled.

import { inOrder } from "./aiming.js";
import { $, $$ } from "./dom.js";

export function fieldsOf(form, submitter) {
  const unseen = $$("[data-if-shown]", form).filter((field) => !field.offsetParent);
  for (const field of unseen) field.disabled = true;
  const fields = new FormData(form);
  for (const field of unseen) field.disabled = false;
  if (submitter?.name) fields.set(submitter.name, submitter.value);
  const targets = inOrder(fields.getAll("target"));
  fields.delete("target");
  for (const target of targets) fields.append("target", target);
  if ("changes" in form.dataset) {
    const given = $$("input:not([type=hidden], [data-grows]), textarea, select", form);
    const start = (field) => (field.options ? ($("option[selected]", field) ?? field.options[0]).value : field.defaultValue);
    const changed = new Set(given.filter((field) => field.value !== start(field)).map(({ name }) => name));
    for (const { name } of given) if (!changed.has(name)) fields.delete(name);
    // The traits are one value, so a change to one sends them all.
    const traits = given.filter(({ name }) => name.startsWith("trait."));
    if (traits.some(({ name }) => changed.has(name))) for (const { name, value } of traits) fields.set(name, value);
  }
  if (fields.get("command") === "choose" && !fields.has("slots")) {
    // After a rolled reduction the player is asked about slots again, with the roll in sight.
    if (!$("[data-rolls]:checked", form)) fields.set("slots", fields.getAll("slot").length);
    fields.delete("slot");
  }
  return $("[type=file]", form) ? fields : new URLSearchParams(fields);
}

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-grows]:last-child") || !target.value) return;
  target.after(Object.assign(target.cloneNode(), { value: "", placeholder: "Another…" }));
});

// A second tap takes back a choice that need not be made.
let wasChosen;
document.addEventListener("pointerdown", ({ target }) => (wasChosen = target.matches("[data-optional] :checked") && target));
document.addEventListener("click", ({ target, detail }) => detail && target === wasChosen && (target.checked = false));

// In a sheet's search, Enter takes the one match and moves on, where it would send a half-made sheet.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || !target.matches("[list][name^='sheet.']")) return;
  event.preventDefault();
  const typed = target.value.trim().toLowerCase();
  const matches = [...target.list.options].filter(({ value }) => typed && value.toLowerCase().includes(typed));
  if (matches.length === 1) target.value = matches[0].value;
  const controls = $$("input, select, textarea, summary", target.form).filter((each) => each.offsetParent);
  controls[controls.indexOf(target) + 1]?.focus();
});
