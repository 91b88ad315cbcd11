// Putting what the server renders on the page, without disturbing what is being typed.

import { $, $$, make, shown } from "./dom.js";
import { preview, wake } from "./previews.js";

function parsed(html) {
  return make("template", { innerHTML: html }).content.firstElementChild;
}

// What makes a control the same control after its part is swapped.
function keyOf(element) {
  const group = element.parentElement.closest("[data-key], [data-track]")?.dataset ?? {};
  const own = element.matches("[type=checkbox], button[name]") ? element.value : "";
  return [group.key, group.track, element.tagName, element.name, element.dataset.key, element.dataset.send, own].join();
}

function swap(old, html) {
  const fresh = parsed(html), focused = document.activeElement;
  const controls = "input:not([type=hidden]), select, button, summary, details";
  const twins = new Map($$(controls, fresh).map((control) => [keyOf(control), control]));
  for (const control of $$("input:not([type=hidden]), select, details", old)) {
    const twin = twins.get(keyOf(control));
    for (const state of ["value", "checked", "open"]) if (twin && state in control) twin[state] = control[state];
  }
  const hadFocus = old.contains(focused), key = hadFocus && focused !== old && keyOf(focused);
  const track = hadFocus && focused.closest("[data-track]")?.dataset.track;
  old.replaceWith(fresh);
  if (hadFocus) {
    // A control that has gone hands the focus to something harmless, where a second Enter changes nothing.
    const next = twins.get(key) ?? $(`[data-track="${track}"]`, fresh) ?? fresh.closest("article") ?? fresh;
    next.focus({ preventScroll: true });
    if (next.type === "text" && focused.type === "text") next.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
  wake(fresh);
  const asks = fresh.matches("#own .owed") && fresh.children.length && !old.children.length;
  const midWord = focused.matches("input") && focused.value && !focused.closest("[aria-busy=true]");
  if (asks && !midWord) fresh.scrollIntoView({ block: "center" });
  const typing = fresh.closest(".card")?.querySelector("form.hit");
  if (typing?.amount.value) preview(typing);
}

export function update({ seen, view, lists, items, parts }) {
  for (const [name, ids] of Object.entries(lists)) {
    const list = document.getElementById(name);
    for (const child of [...list.children].filter(({ id }) => !ids.includes(id))) {
      if (child.contains(document.activeElement)) (child.nextElementSibling ?? child.previousElementSibling)?.focus();
      child.remove();
    }
    ids.forEach((id, place) => {
      if (list.children[place]?.id === id) return;
      const item = $(`#${id}`, list) ?? parsed(items[id]);
      list.insertBefore(item, list.children[place] ?? null);
      wake(item);
    });
  }
  for (const [id, html] of Object.entries(parts)) swap(document.getElementById(id), html);
  Object.assign(shown, { seen, view });
}
