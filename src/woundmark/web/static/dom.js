// Finding and making elements.

export const $ = (selector, root = document) => root.querySelector(selector);
export const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
export const dialog = $("#dialog");
// What the page shows: `seen` is its latest entry, `view` stands for its content, and `page` for its frame.
export const shown = document.body.dataset;
