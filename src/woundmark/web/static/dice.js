// Real dice in a move's panel.

import { $, $$, panel } from "./dom.js";
import { complain } from "./messages.js";
import { offer } from "./sending.js";

// A total is final, so one that the dice do not explain is asked about, and never refused.
export function asksAboutTotal(form, fields) {
  for (const { name, value, dataset } of $$("[data-most]", form).filter((field) => fields.get(field.name))) {
    const [total, most] = [Number(value), Number(dataset.most)], asTyped = `${fields}`;
    const verdict = name.replace("total", "with");
    if (total > most) {
      complain(`${total} is more than these dice can make. Correct it, or:`, [offer(`Keep ${total}`, { send: asTyped })], panel);
      return true;
    }
    if (total === most && "natural" in dataset && !fields.get(verdict)) {
      const answers = [offer("It is a critical", { send: `${asTyped}&${new URLSearchParams({ [verdict]: "critical" })}` }), offer("It is not", { send: asTyped })];
      complain(`${total} looks like a natural 20. If it is, a damage total must count the extra.`, answers, panel);
      return true;
    }
  }
  return false;
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-each-die]")) localStorage.setItem("each-die", target.checked);
});
for (const name of ["opened", "swapped"]) {
  document.addEventListener(name, () => {
    for (const box of $$("[data-each-die]", panel)) box.checked = localStorage.getItem("each-die") === "true";
  });
}

document.addEventListener("click", ({ target }) => {
  if (!target.closest(".own-dice")) return;
  $(".dice", panel).scrollIntoView({ block: "start" });
  $$(".dice input:not([type])", panel).find((field) => field.offsetParent)?.focus();
});
