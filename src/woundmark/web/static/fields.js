// What a form sends.

import { $, $$ } from "./dom.js";

export function fieldsOf(form, submitter) {
  const fields = new FormData(form);
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  if ("changes" in form.dataset) {
    for (const control of $$("input:not([type=hidden]), textarea, select", form)) {
      const start = control.options ? ($("option[selected]", control) ?? control.options[0]).value : control.defaultValue;
      if (control.value === start) fields.delete(control.name);
    }
  }
  if (fields.get("command") === "choose" && !fields.has("slots")) {
    // After a rolled reduction the player is asked about slots again, with the roll in sight.
    if (!$("[data-rolls]:checked", form)) {
      fields.set("slots", fields.getAll("slot").length);
      fields.delete("dice");
    }
    fields.delete("slot");
  }
  return $("[type=file]", form) ? fields : new URLSearchParams(fields);
}
