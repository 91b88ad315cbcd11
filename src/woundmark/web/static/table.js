// The page's one script. It sends forms, and swaps in what the server renders. It knows no rule.

const $ = (selector, root = document) => root.querySelector(selector);
const $$ = (selector, root = document) => [...root.querySelectorAll(selector)];
const dialog = $("#dialog");
let seen = Number(document.body.dataset.seen);

// Live updates

function parsed(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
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
  if (asks && !document.activeElement.matches("input")) fresh.scrollIntoView({ block: "center" });
  const typing = fresh.closest(".card")?.querySelector("form.hit");
  if (typing?.amount.value) preview(typing);
}

function update({ seen: latest, page, lists, items, parts }) {
  if (page !== document.body.dataset.page) return location.reload();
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
  document.body.dataset.seen = seen = latest;
}

let stream, retry;

function connect() {
  disconnect();
  if (document.hidden) return; // a browser allows only six open streams to one server
  stream = new EventSource(`/stream?seen=${seen}`);
  stream.onmessage = ({ data }) => {
    $("#offline").hidden = true;
    later(25000, dropped); // the server speaks every ten seconds
    update(JSON.parse(data));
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

// Sending

async function answerOf(response) {
  const json = response.headers.get("content-type")?.includes("json");
  const answer = json ? await response.json() : await response.text();
  if (response.ok) return answer;
  throw Object.assign(new Error(answer.error ?? answer), { refused: true, needs: answer.needs });
}

// crypto.randomUUID is missing on plain HTTP.
const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
const pending = new Set();
let unanswered = null;

// The same key goes with every try, so the server applies the change once however often it arrives.
async function post(address, body) {
  const what = address + new URLSearchParams(body);
  const { key, at } = unanswered?.what === what ? unanswered : { key: randomKey(), at: seen };
  for (let tries = 1; ; tries++) {
    try {
      const sent = { method: "POST", body, headers: { "Idempotency-Key": key }, signal: AbortSignal.timeout(60000) };
      const answer = await answerOf(await fetch(`${address}?seen=${at}`, sent));
      unanswered = null;
      return answer;
    } catch (error) {
      unanswered = error.refused ? null : { what, key, at };
      if (error.refused) throw error;
      if (tries === 3) throw new Error("The table cannot be reached. Try again: it will count only once.");
      await new Promise((resume) => setTimeout(resume, 500));
    }
  }
}

async function send(source, address, body) {
  if (pending.has(source)) return;
  pending.add(source);
  const inDialog = dialog.contains(source), stay = source.closest("[data-stay]")?.dataset.stay;
  $("#dialog-error").textContent = "";
  try {
    const answer = await post(address, body);
    const typedOn = body.get("command") === "hit" && $(`.card[data-name="${body.get("name")}"] form.hit`);
    if (typedOn && typedOn.amount.value === body.get("amount")) {
      typedOn.reset();
      preview(typedOn);
    }
    if (answer.report) {
      source.reset();
      return void ($("output", source).textContent = answer.report);
    }
    if (source.parentElement?.id === "toast" && source.dataset.spare) return spend(source);
    const then = source.closest("[data-then]")?.dataset.then;
    if (then) await openDialog(then);
    else if (inDialog && stay === undefined) dialog.close();
    else if (inDialog && stay === "") await openDialog(dialog.dataset.address, { refresh: true });
    const offers = (answer.offers ?? []).map(([label, fields]) => offer(label, fields, answer.spare));
    toast(answer.text, false, offers);
  } catch (error) {
    if ($("output.report", source)) $("output.report", source).textContent = "";
    complain(error.message, error.needs === "cascade" ? [offer("Take back both", `${body}&cascade=true`)] : []);
  } finally {
    pending.delete(source);
  }
}

function offer(label, fields, spare) {
  const button = Object.assign(document.createElement("button"), { textContent: label });
  Object.assign(button.dataset, { send: fields }, spare && { spare });
  return button;
}

// One of several offers was taken. The rest stay while the blow has any to spare.
function spend(taken) {
  taken.remove();
  for (const other of $$("#toast button")) if (!--other.dataset.spare) other.remove();
  if (!$("#toast button")) $("#toast").replaceChildren();
}

let toastTimer;

function toast(text, isError, buttons) {
  const box = $("#toast");
  (dialog.open ? dialog : document.body).append(box); // a dialog covers everything outside it
  box.className = isError ? "error" : "";
  box.replaceChildren(text ?? "", buttons.length ? "\n" : "", ...buttons);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), buttons.length ? 60000 : isError ? 15000 : 5000);
}

function complain(text, buttons = []) {
  if (!dialog.open) return toast(text, true, buttons);
  $("#dialog-error").replaceChildren(text, ...buttons);
  $("#dialog-error").scrollIntoView({ block: "nearest" });
}

function fieldsOf(form, submitter) {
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

// Previews and searches. An answer is dropped if a newer question has been asked.

const newest = new WeakMap();

async function latestOnly(form, request) {
  newest.set(form, request);
  const answer = await request.then(answerOf).catch((error) => ({ failure: error.refused ? error.message : "The table cannot be reached." }));
  return newest.get(form) === request ? answer : null;
}

async function preview(form) {
  const output = $("output", form), card = form.matches(".hit") && form.closest(".card");
  if (!output) return;
  const blank = form.amount && !form.amount.value.trim();
  if (blank) newest.delete(form);
  const answer = blank ? {} : await latestOnly(form, fetch("/preview", { method: "POST", body: fieldsOf(form) }));
  if (!answer) return;
  output.textContent = answer.failure?.split("\n")[0] ?? ((form.dataset.preview === "whole" && answer.text) || answer.cost || "");
  output.className = answer.failure ? "hint" : "";
  if (card) card.dataset.lit = answer.band ?? "";
}

async function look(form) {
  const into = document.getElementById(form.dataset.into);
  into.ariaBusy = true;
  const answer = await latestOnly(form, fetch(`${form.getAttribute("action")}?${fieldsOf(form)}`));
  if (answer === null) return;
  into.ariaBusy = false;
  if (answer.failure) into.replaceChildren(Object.assign(document.createElement("p"), { className: "error", textContent: answer.failure }));
  else into.innerHTML = answer;
}

function wake(root) {
  $$("[data-preview=now], [data-preview=whole]", root).forEach(preview);
  $$("[data-live]", root).forEach(look);
}

async function openDialog(address, { refresh } = {}) {
  if (refresh && !dialog.open) return;
  const answer = await latestOnly(dialog, fetch(address));
  if (!answer || (refresh && !dialog.open)) return;
  if (answer.failure) return complain(answer.failure);
  $("#dialog-body").innerHTML = answer;
  dialog.dataset.address = address;
  $("#dialog-error").textContent = "";
  if (!dialog.open) {
    $("#toast").replaceChildren();
    dialog.showModal();
  }
  const field = matchMedia("(pointer: fine)").matches && $("input:not([type=hidden], [readonly]), select", dialog);
  (field || $(".tabs [aria-pressed=true]", dialog) || $(".close", dialog)).focus();
  wake(dialog);
}

// Events

function tapBox(box) {
  const track = box.closest("[data-track]"), boxes = [...box.parentElement.children];
  const full = box.classList.contains("full"), edge = $(`[data-key=${full ? "less" : "more"}]`, track);
  const count = Math.abs(boxes.indexOf(box) - boxes.indexOf(edge)) + 1, name = box.closest(".card").dataset.name;
  const fields = track.dataset.track === "hope"
    ? { command: "hope", name, action: full ? "spend" : "gain", amount: count }
    : { command: full ? "mark" : "heal", name, track: track.dataset.track, boxes: count };
  send(track, "/do", new URLSearchParams(fields));
}

let lastTap = { timeStamp: -Infinity };

document.addEventListener("click", (event) => {
  const box = event.target.closest(".track div > *"), button = event.target.closest("button");
  const sends = box || button?.dataset.send || (button?.form && button.type === "submit" && button.form.method !== "dialog");
  // The first tap's result can arrive before the second lands, and put another button under the finger.
  if (sends && event.detail) {
    const near = Math.hypot(event.clientX - lastTap.clientX, event.clientY - lastTap.clientY) < 16;
    if (near && event.timeStamp - lastTap.timeStamp < 400) return event.preventDefault();
    lastTap = event;
  }
  const { send: fields, to, dialog: address, open } = button?.dataset ?? {};
  if (box) tapBox(box);
  else if (fields) send(button, to ?? "/do", new URLSearchParams(fields));
  else if (address) openDialog(address);
  else if (open) openDialog(`/dialog/${open}?${fieldsOf($("form.hit", button.closest(".card")))}`);
  else if (event.target.matches("input[readonly]")) event.target.select();
  else if (event.target.id === "toast") event.target.replaceChildren();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.getAttribute("method") === "dialog") return;
  event.preventDefault();
  if (form.dataset.into) look(form);
  else send(form, form.getAttribute("action") ?? "/do", fieldsOf(form, event.submitter));
});

let typingTimer;

document.addEventListener("input", ({ target: { form } }) => {
  if (form && "preview" in form.dataset) preview(form);
  if (form && "live" in form.dataset) {
    clearTimeout(typingTimer);
    typingTimer = setTimeout(() => form.isConnected && look(form), 150);
  }
});

document.addEventListener("keydown", (event) => {
  const fields = () => $$("form.hit [name=amount]").filter((field) => field.offsetParent);
  const step = event.target.matches("form.hit [name=amount]") && { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) fields().at((fields().indexOf(event.target) + step) % fields().length).focus();
  else if (event.key === "/" && !dialog.open && !event.target.matches("input, textarea")) fields()[0]?.focus();
  else if (!(event.repeat && event.key === "Enter")) return;
  event.preventDefault();
});
dialog.addEventListener("close", () => document.body.append($("#toast")));
wake(document);
