// The plan that is being prepared. The address holds it for a bookmark, and the browser for the next visit.

import { $, $$, make } from "./dom.js";
import { complain, toast } from "./messages.js";
import { openMade, remember, savedPlan } from "./prepare-undo.js";
import { look } from "./previews.js";
import { latestOnly } from "./requests.js";
import { swap } from "./swapping.js";

const OPPOSITES = { easier: "harder", harder: "easier" };
const EMPTY = { fights: [{ foes: [] }], at: 0, what_if: [] };
const address = new URLSearchParams(location.search), lastHtml = new Map();
let plan = firstPlan(), grades = [], forecastOf, suggestedFor;

function firstPlan() {
  try {
    const found = { ...EMPTY, ...(JSON.parse(address.get("plan")) ?? savedPlan.get()) };
    return found.fights[found.at].foes.map ? found : EMPTY;
  } catch {
    return EMPTY;
  }
}

// Each changes a copy of the plan as a button says, and returns what Undo calls that.
const CHANGES = {
  count(next, { foe, by }) {
    const fight = next.fights[next.at], counts = new Map(fight.foes);
    counts.set(foe, (counts.get(foe) ?? 0) + Number(by));
    fight.foes = [...counts].filter(([, count]) => count > 0);
    return `one ${by > 0 ? "more" : "fewer"} ${foe}`;
  },
  use(next, { foes }) {
    next.fights[next.at] = { ...JSON.parse(foes), rest: next.fights[next.at].rest };
    return "other foes in the fight";
  },
  pick(next, { fight }) {
    next.at = Number(fight);
  },
  then(next, { rest }) {
    next.at = next.fights.push({ foes: [], rest }) - 1;
    return "a later fight";
  },
  drop(next, { fight }) {
    if (next.fights.length > 1) next.fights.splice(fight, 1);
    if (next.at >= fight) next.at = Math.max(next.at - 1, 0);
    grades.splice(fight, 1);
    return "a fight taken out of the day";
  },
  forget(next, { idea }) {
    next.what_if.splice(idea, 1);
    return "a what-if dropped";
  },
  "start-again"(next) {
    Object.assign(next, EMPTY);
    return "starting again";
  },
};

function change(how) {
  const next = JSON.parse(JSON.stringify(plan)), said = how(next);
  if (said) remember({ plan, said });
  keep(next);
}

function keep(next) {
  plan = next;
  savedPlan.set(plan);
  history.replaceState(null, "", `?${new URLSearchParams({ plan: JSON.stringify(plan) })}`);
  show();
}

async function show({ isNews = false } = {}) {
  for (const field of $$("main [name=plan]")) field.value = JSON.stringify(plan);
  const bearing = JSON.stringify({ ...plan, at: 0, replace: false });
  if (isNews || bearing !== forecastOf) look($("main [data-into=forecast]"));
  forecastOf = bearing;
  const answer = await latestOnly(show, fetch(`/plan${location.search}`));
  if (answer?.failure) return complain(answer.failure);
  if (!answer) return;
  for (const fresh of [...make("template", { innerHTML: answer }).content.children]) {
    if (lastHtml.get(fresh.id) === fresh.outerHTML) continue;
    lastHtml.set(fresh.id, fresh.outerHTML);
    swap(document.getElementById(fresh.id), fresh);
  }
  // A swap keeps what was picked, but these show the plan, and a choice that has gone gives way to the first.
  for (const field of $$("main select, [data-sets]")) {
    if (!field.options) field.checked = field.defaultChecked;
    else if ("sets" in field.dataset || field.selectedIndex < 0) field.value = ($("[selected]", field) ?? field.options[0])?.value;
  }
  showIdeaFields();
  showStanding();
}

// The grades beside the fights, and whether they and the suggestions are out of date.
function showStanding() {
  for (const badge of $$("[data-grade-of]")) {
    badge.textContent = badge.dataset.grade = grades[badge.dataset.gradeOf] ?? "";
    badge.classList.toggle("stale", $("#forecast").matches(".working"));
  }
  $("#suggestions").classList.toggle("stale", Boolean(suggestedFor) && suggestedFor !== $("#party").dataset.basis);
}

function showIdeaFields() {
  for (const part of $$("#idea [data-for]")) {
    part.hidden = !part.dataset.for.split(" ").includes($("#idea [name=kind]").value);
    $("select, input", part).disabled = part.hidden;
  }
}

// On a phone the encounter is below the library, out of sight.
function sayCount(foe) {
  const count = new Map(plan.fights[plan.at].foes).get(foe);
  toast(`${foe} ×${count} in the fight.`, { quiet: matchMedia("(min-width: 46rem)").matches });
}

document.addEventListener("click", ({ target }) => {
  const data = target.closest("[data-does]")?.dataset;
  if (!data) return;
  change((next) => CHANGES[data.does](next, data));
  if (target.closest("#shelf")) sayCount(data.foe);
  if (data.does === "use") $("#encounter-title").scrollIntoView({ block: matchMedia("(min-width: 74rem)").matches ? "nearest" : "start" });
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("#idea [name=kind]")) showIdeaFields();
  if (!("sets" in target.dataset)) return;
  change((next) => {
    const owner = next.fights[target.dataset.fight] ?? next;
    owner[target.name] = target.options ? target.value : target.checked;
    if (target.checked && target.name in OPPOSITES) owner[OPPOSITES[target.name]] = false;
    return `changing “${target.closest("label").innerText.split("\n")[0]}”`;
  });
});

// Before the page's own listener, which would send the form to the table.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.into === "suggestions") form.seed.value = Math.floor(Math.random() * 1e6); // to ask again is to get others
  if (form.id !== "idea") return;
  event.preventDefault();
  event.stopPropagation();
  const idea = Object.fromEntries(new FormData(form));
  if (plan.what_if.some((other) => JSON.stringify(other) === JSON.stringify(idea))) return;
  change((next) => {
    next.what_if.push(idea);
    return "a what-if";
  });
}, true);

document.addEventListener("sent", ({ detail: { answer, source, fields } }) => {
  if (source.id === "new-foe") openMade(answer);
  if (source.id === "saving" && fields.get("foes")) change((next) => void (next.fights[next.at].based_on = fields.get("name").trim()));
});
document.addEventListener("working", ({ target }) => {
  if (target.id === "suggestions") suggestedFor = $("#party").dataset.basis;
  showStanding();
});
document.addEventListener("worked", ({ target, detail }) => {
  if (target.id === "forecast") grades = detail.grades ?? [];
  showStanding();
});
document.addEventListener("undone", ({ detail }) => keep(detail));
document.addEventListener("news", () => {
  if (!$("#suggestions .suggested")) $("#suggestions .figures").replaceChildren(); // a refusal may no longer hold
  show({ isNews: true });
});

if (address.has("add")) change((next) => CHANGES.count(next, { foe: address.get("add"), by: 1 }));
else keep(plan);
