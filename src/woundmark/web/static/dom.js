// Finding and making elements.

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
export const parsed = (html) => make("template", { innerHTML: html }).content.firstElementChild;
export const hasMouse = () => matchMedia("(pointer: fine)").matches;
export const dialog = $("#dialog");
export const panel = $("#panel");
// What the page shows: `seen` is its latest entry, `view` stands for its content, and `page` for its frame.
export const shown = document.body.dataset;
// Tell the other modules: "news" when the table has changed, "swapped" when markup is new.
export const announce = (name, element = document) => element.dispatchEvent(new Event(name, { bubbles: true }));
