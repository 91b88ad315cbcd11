// Long work, such as a forecast. Closing its stream is what stops the server's work.

import { $, dialog, make } from "./dom.js";
import { swap } from "./swapping.js";

const CUT_OFF = '<p class="error">The work was cut off. Ask again, or change anything.</p>';
const streams = new Map();

function stop(into) {
  streams.get(into)?.close();
  streams.delete(into);
}

// The last figures stay, greyed, until there are new ones.
export function watch(address, into) {
  stop(into);
  const hadFigures = $(".figures", into).hasChildNodes(), stream = new EventSource(address);
  streams.set(into, stream);
  into.classList.add("working");
  $(".so-far", into).replaceChildren(
    make("p", { className: "hint", textContent: hadFigures ? "Out of date. Working it out again…" : "Working it out…" }),
    make("progress", { ariaLabel: "Starting" }),
  );
  into.dispatchEvent(new Event("working", { bubbles: true }));
  const show = (message) => {
    if (message.done || !into.isConnected) stop(into);
    if (!message.done) return void ($(".so-far", into).innerHTML = message.html);
    into.classList.remove("working");
    $(".so-far", into).replaceChildren();
    swap($(".figures", into), make("div", { className: "figures", innerHTML: message.html }));
    into.dispatchEvent(new CustomEvent("worked", { bubbles: true, detail: message }));
  };
  stream.onmessage = ({ data }) => show(JSON.parse(data));
  stream.onerror = () => show({ html: CUT_OFF, done: true });
}

function stopUnseen() {
  for (const into of streams.keys()) if (!into.isConnected || (dialog.contains(into) && !dialog.open)) stop(into);
}

dialog.addEventListener("close", stopUnseen);
dialog.addEventListener("swapped", stopUnseen);
addEventListener("pagehide", () => [...streams.keys()].forEach(stop));
