// A refusal, under the field that it is about.

import { $$, make } from "./dom.js";

// The server points at a word with a line of carets, which lines up only in a terminal.
const POINTED = /\n {2}(.*)\n {2}( *)(\^+)/;

export function worded(text) {
  const found = POINTED.exec(text);
  if (!found) return [text];
  const [all, line, { length: from }, { length: size }] = found, letters = [...line];
  const [before, word, after] = [letters.slice(0, from), letters.slice(from, from + size), letters.slice(from + size)].map((each) => each.join(""));
  return [`${text.slice(0, found.index)}\n${before}`, make("mark", { textContent: word || " " }), after + text.slice(found.index + all.length)];
}

function fieldMeant(form, text, needs) {
  const fields = $$("input:not([type=hidden], [type=checkbox], [type=radio]), textarea, select", form), said = text.toLowerCase();
  const echoed = [POINTED.exec(said)?.[1], ...[...said.matchAll(/"([^"]+)"/g)].slice(0, 1).map((each) => each[1])].filter(Boolean);
  const typed = (field) => field.value.trim().toLowerCase();
  const label = (field) => field.closest("label")?.firstChild.textContent.trim().toLowerCase() ?? "";
  const tests = [
    (field) => needs && field.name.split(".").at(-1) === needs,
    (field) => label(field) && [label(field), `the ${label(field)}`].some((start) => said.startsWith(`${start} `)),
    (field) => echoed.includes(typed(field)),
    (field) => typed(field).length > 2 && echoed.some((words) => words.endsWith(`: ${typed(field)}`)),
    (field) => field.value !== field.defaultValue && !field.options && echoed.some((words) => typed(field).includes(words)),
  ];
  for (const test of tests) {
    const meant = fields.filter(test);
    if (meant.length === 1) return meant[0];
  }
  return fields.length === 1 ? fields[0] : null;
}

export function clearErrors() {
  for (const old of $$(".error.beside")) old.remove();
  for (const field of $$("[aria-errormessage]")) for (const name of ["invalid", "errormessage"]) field.removeAttribute(`aria-${name}`);
}

// If no one field is meant, it goes at the form's end, by the button that was just pressed.
export function showBeside(form, text, needs, buttons) {
  clearErrors();
  const error = make("p", { id: "field-error", className: "error beside" }), field = fieldMeant(form, text, needs);
  error.setAttribute("role", "alert");
  error.append(...worded(text), ...buttons);
  if (field && !form.matches(".row")) (field.closest("label") ?? field).after(error);
  else form.append(error);
  if (field) {
    const folded = field.closest("details");
    if (folded) folded.open = true;
    field.setAttribute("aria-invalid", true);
    field.setAttribute("aria-errormessage", error.id);
    field.focus();
  }
  error.scrollIntoView({ block: "nearest" });
}
