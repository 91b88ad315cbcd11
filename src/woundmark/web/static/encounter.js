// The encounter being prepared. The page's address holds it, so a reload or a bookmark keeps it.

import { $, $$, make, parsed } from "./dom.js";
import { complain } from "./messages.js";
import { look } from "./previews.js";
import { latestOnly } from "./requests.js";
import { swap } from "./swapping.js";

const OPPOSITES = { easier: "harder", harder: "easier" };
const fields = () => [...new URLSearchParams(location.search)];

async function show() {
  const hidden = fields().map(([name, value]) => make("input", { type: "hidden", name, value }));
  $("#foes-asked").replaceChildren(...hidden);
  look($("[data-streams]"));
  const answer = await latestOnly(show, fetch(`/encounter${location.search}`));
  if (answer?.failure) complain(answer.failure);
  else if (answer) swap($("#encounter"), parsed(answer));
}

function keep(query) {
  history.replaceState(null, "", `?${query}`);
  for (const box of $$("#encounter [type=checkbox]")) box.checked = new URLSearchParams(query).has(box.name);
  show();
}

function change({ foe, by }) {
  const query = new URLSearchParams(location.search), key = `foe.${foe}`, count = Number(query.get(key)) + Number(by);
  if (count > 0) query.set(key, count);
  else query.delete(key);
  keep(query);
}

if ($("#encounter")) {
  document.addEventListener("click", ({ target }) => {
    const data = target.closest("button")?.dataset ?? {};
    if (data.foe) change(data);
    if (data.encounter === undefined) return;
    for (const field of $$("#encounter [name=name]")) field.value = field.defaultValue;
    keep(data.encounter);
  });
  document.addEventListener("change", ({ target }) => {
    if (!target.matches("#encounter [type=checkbox]")) return;
    const query = new URLSearchParams(location.search);
    query.delete(target.name);
    if (target.checked) query.set(target.name, target.value);
    if (target.checked && target.name in OPPOSITES) query.delete(OPPOSITES[target.name]);
    keep(query);
  });
  document.addEventListener("news", show);
  show();
}
