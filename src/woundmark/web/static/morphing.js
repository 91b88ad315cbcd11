// Changing a form in place, so that its fields keep what is typed, their focus, and a tap that is under way.

import { $ } from "./dom.js";

const THE_USERS = ["open", "aria-busy"];

// What makes a node the same node: its key, or else the first field in it.
function signature(node) {
  if (node.dataset.key) return node.nodeName + node.dataset.key;
  const field = node.matches("input, select") ? node : $("input, select", node);
  return [node.nodeName, field?.name, field?.matches("[type=checkbox], [type=radio]") && field.value].join();
}

export function morph(old, fresh) {
  if (old.matches("[role=alert]")) return;
  for (const { name } of [...old.attributes]) if (!fresh.hasAttribute(name) && !THE_USERS.includes(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (old.getAttribute(name) !== value && !THE_USERS.includes(name)) old.setAttribute(name, value);

  // Text is simply replaced, so that no element has to move to make way for it.
  const unused = [...old.children];
  const children = [...fresh.childNodes].map((child) => {
    const place = child.attributes ? unused.findIndex((each) => signature(each) === signature(child)) : -1;
    if (place < 0) return child;
    const [kept] = unused.splice(place, 1);
    if (!kept.isEqualNode(child)) morph(kept, child);
    return kept;
  });
  for (const child of [...old.childNodes]) if (!children.includes(child)) child.remove();
  children.forEach((child, place) => old.childNodes[place] === child || old.insertBefore(child, old.childNodes[place] ?? null));
}
