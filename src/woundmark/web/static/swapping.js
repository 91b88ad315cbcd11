// Putting what the server renders on the page, without disturbing what is being typed.

import { $, $$, announce, parsed, shown } from "./dom.js";

const CONTROLS = "input:not([type=hidden]), textarea, select, button, summary, details";

// What makes a control the same control after a swap.
export function keyOf(element) {
  const groups = ["who", "key", "track"].map((name) => element.parentElement?.closest(`[data-${name}]`)?.dataset[name]);
  const own = element.matches("[type=checkbox], [type=radio], button[name]") ? element.value : "";
  const { key, send, panel, dialog } = element.dataset;
  return [...groups, element.tagName, element.name, key ?? send ?? panel ?? dialog, own].join();
}

export function swap(old, fresh) {
  const focused = document.activeElement, twins = new Map($$(CONTROLS, fresh).map((each) => [keyOf(each), each]));
  for (const control of $$("input:not([type=hidden], [type=file]), textarea, select, details", old)) {
    const twin = twins.get(keyOf(control));
    if (!twin || (control.value === control.defaultValue && !control.matches("details, [type=checkbox], [type=radio]"))) continue;
    for (const state of ["value", "checked", "open"]) if (state in control) twin[state] = control[state];
  }
  const hadFocus = old.contains(focused), key = hadFocus && keyOf(focused);
  const scrolled = $(".scrolls", old)?.scrollTop;
  old.replaceWith(fresh);
  if (scrolled) $(".scrolls", fresh)?.scrollTo(0, scrolled);
  if (hadFocus) {
    // A control that has gone hands the focus to something harmless, where a second Enter changes nothing.
    const next = twins.get(key) ?? Object.assign(fresh, { tabIndex: -1 });
    next.focus({ preventScroll: true });
    if (next.type === "text" && focused.type === "text") next.setSelectionRange(focused.selectionStart, focused.selectionEnd);
  }
  announce("swapped", fresh);
}

export function update({ seen, view, lists, items }) {
  const questions = $$("#asks > *").map((each) => [each.id, each.getBoundingClientRect().top]);
  for (const [id, html] of Object.entries(items)) {
    const old = document.getElementById(id);
    if (old) swap(old, parsed(html));
  }
  for (const [name, ids] of Object.entries(lists)) {
    const list = document.getElementById(name);
    for (const child of [...list.children].filter(({ id }) => !ids.includes(id))) {
      if (child.contains(document.activeElement)) $("main").focus({ preventScroll: true });
      child.remove();
    }
    ids.forEach((id, place) => {
      if (list.children[place]?.id === id) return;
      const known = document.getElementById(id), item = known ?? parsed(items[id]);
      list.insertBefore(item, list.children[place] ?? null);
      if (!known) announce("swapped", item);
    });
  }
  Object.assign(shown, { seen, view });
  announce("updated");
  // A question that has had to move may now be under a finger that was on its way to another.
  for (const [id, top] of questions) {
    const moved = document.getElementById(id)?.getBoundingClientRect().top !== top;
    if (moved) for (const part of $$(`#${id} > *`)) part.animate({ pointerEvents: ["none", "none"] }, 500);
  }
}
