// An adversary's own page.

import { $, $$, make } from "./dom.js";
import { news, openMade } from "./prepare-undo.js";
import { look } from "./previews.js";
import { swap } from "./swapping.js";

let asked, ratedAt;

const showOdds = () => $$("details[open] > [data-into=odds]").forEach(look);
const markStale = () => $("#rating")?.classList.toggle("stale", Boolean(ratedAt) && ratedAt !== $("#block").dataset.basis);

async function follow() {
  const request = (asked = fetch(location.href).then((response) => response.text()));
  const html = await request.catch(() => null);
  if (request !== asked || !html) return;
  const fresh = $("#block", make("template", { innerHTML: html }).content), { basis } = $("#block").dataset;
  if (!fresh) return;
  if (Boolean(fresh.dataset.basis) !== Boolean(basis)) return location.reload(); // it has gone, or come back
  if (fresh.dataset.basis !== basis) swap($("#block"), fresh);
  markStale();
  showOdds();
}

document.addEventListener("news", follow);
document.addEventListener("toggle", ({ target }) => target.dataset.key === "odds" && showOdds(), true);
document.addEventListener("click", ({ target }) => target.matches("[data-prints]") && print());
document.addEventListener("working", () => {
  ratedAt = $("#block").dataset.basis;
  markStale();
});
document.addEventListener("sent", ({ detail: { answer, fields } }) => {
  const isRenamed = fields.get("command") === "edit" && fields.get("library") === "True" && fields.has("sheet.name");
  if (!isRenamed && !["add", "scale"].includes(fields.get("command"))) return;
  document.removeEventListener("news", follow);
  asked = null;
  openMade(answer);
});

$("#said").textContent = news.get() ?? "";
news.set(null);
