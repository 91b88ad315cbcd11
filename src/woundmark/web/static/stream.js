// Keeping the page in step with the table, and coming back when the line drops.

import { $, announce, shown } from "./dom.js";
import { carryOver } from "./messages.js";
import { sent } from "./outbox.js";
import { update } from "./swapping.js";

let stream, retry;

function receive(message) {
  $("#trouble").textContent = message.trouble;
  // A reload would lose a change that is on its way, and its answer.
  if (message.page !== shown.page) return void sent().then(() => setTimeout(reload));
  const news = message.view !== shown.view;
  update(message);
  if (news) announce("news");
}

function reload() {
  carryOver();
  location.reload();
}

function connect() {
  disconnect();
  if (document.hidden) return; // a browser allows only six open streams to one server
  stream = new EventSource(`/stream?${new URLSearchParams({ view: shown.view, page: shown.page })}`);
  stream.onmessage = ({ data }) => {
    $("#offline").hidden = true;
    later(25000, dropped); // the server speaks every ten seconds
    receive(JSON.parse(data));
  };
  stream.onerror = dropped;
  later(8000, dropped);
}

function disconnect() {
  stream?.close();
  clearTimeout(retry);
}

function later(delay, action) {
  clearTimeout(retry);
  retry = setTimeout(action, delay);
}

function dropped() {
  disconnect();
  $("#offline").hidden = false;
  later(1000, connect);
  fetch("/alive").then(({ status }) => status === 401 && location.reload(), () => {});
}

document.addEventListener("visibilitychange", connect);
addEventListener("pageshow", connect);
addEventListener("online", connect);
addEventListener("pagehide", disconnect);
