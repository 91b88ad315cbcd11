// A forecast whose figures firm up. Closing its stream is what stops the server's work.

import { dialog, make } from "./dom.js";
import { swap } from "./swapping.js";

let stream;

const stop = () => stream?.close();

export function watch(address, into) {
  stop();
  into.setAttribute("aria-busy", true);
  const show = (html) => {
    into.removeAttribute("aria-busy");
    if (!into.firstElementChild) into.append(make("div"));
    swap(into.firstElementChild, make("div", { innerHTML: html }));
  };
  stream = new EventSource(address);
  stream.onmessage = ({ data }) => {
    const { html, done } = JSON.parse(data);
    if (done || !into.isConnected) stop();
    show(html);
  };
  stream.onerror = () => {
    stop();
    show('<p class="error">The forecast was cut off. Change anything to start it again.</p>');
  };
}

dialog.addEventListener("close", () => dialog.querySelector("[data-streams]") && stop());
dialog.addEventListener("swapped", () => !document.querySelector("[data-streams]") && stop());
addEventListener("pagehide", stop);
