// Plan: every edit asks again, and the address holds the whole question.
import { hasUnwrittenPick, isWaiting, readText, setText } from "../fields/boxes.js";
import { marked } from "../fields/pasting.js";
import { morph, parse } from "../shared/morph.js";
import { afterTyping, ask, debounced, latestOnly } from "../shared/net.js";
import { staleWarning, WAITING, warnIn } from "../shared/stale.js";
import {
  entered,
  follow,
  form,
  gameChosen,
  gist,
  holdToItsName,
  keepInAddress,
  objectField,
  objectTyped,
} from "./question.js";
import { clearRefusal, total } from "./totals.js";

const REMEMBERED = "sunder-rules";
const RETRY_MS = 3000;
const games = document.querySelector("#rules");
const finder = form.querySelector(".finder");
const odds = form.querySelector("#odds");

function allow(action, isAllowed) {
  action.ariaDisabled = isAllowed ? null : "true";
  if (!action.matches("a")) return;
  // Without its address, a link cannot be opened in a new tab either.
  action.dataset.href ??= action.getAttribute("href");
  action.setAttribute("role", "link");
  if (isAllowed) action.href = action.dataset.href;
  else action.removeAttribute("href");
}

function sayFailed(part, error) {
  const textContent = `No answer yet. ${error.status ? error.message : "Trying again…"}`;
  part.replaceChildren(Object.assign(document.createElement("p"), { textContent }));
  part.firstChild.className = "error";
}

/** Keeps some parts of the page answering the question. The first says if there is no answer. */
function following(url, selector, shown = () => {}) {
  const parts = () => [...form.querySelectorAll(selector)];
  let shownFor;

  function whyStale() {
    if (shownFor === undefined) return "";
    const boxes = [...form.querySelectorAll(".box")];
    if (shownFor !== gist(entered()) || boxes.some(isWaiting)) return WAITING;
    return boxes.some(hasUnwrittenPick) ? "Out of date: change the pick that was refused." : "";
  }

  // The warning can wait a moment, but what acts on the answer is barred at once.
  const warning = staleWarning(whyStale, (why) => {
    const isCurrent = !whyStale();
    for (const part of parts()) {
      const isSaid = part.matches("#tally, #result, #routes, #tuning");
      warnIn(part, isSaid && part.querySelector(":not(.stale)") ? why : "");
      for (const action of part.querySelectorAll("a, [data-post], [data-use]")) {
        allow(action, isCurrent);
      }
    }
  });

  const update = latestOnly(
    async (isWanted) => {
      const query = entered();
      if (!parts().length) return {};
      return { query, ...(await (await ask(`${url}?${query}`, { isWanted })).json()) };
    },
    (answer) => {
      if (!answer.html || !parts().length) return;
      for (const part of [...parse(answer.html).children]) {
        morph(document.getElementById(part.id), part);
      }
      shownFor = gist(answer.query);
      warning.refresh();
      shown(answer);
    },
    (error) => {
      for (const part of parts()) part.replaceChildren();
      for (const part of parts().slice(0, 1)) sayFailed(part, error);
      shownFor = undefined;
      if (!(error.status < 500)) retry();
    },
  );
  const retry = debounced(update, RETRY_MS);
  return { update, warning };
}

function markErrors({ errors }) {
  for (const place of odds.querySelectorAll(".field > .error")) place.textContent = "";
  for (const field of odds.querySelectorAll("[name][aria-invalid]")) field.ariaInvalid = null;
  for (const { field, index, message } of errors) {
    const input = odds.querySelectorAll(`[name="${field}"]`)[index];
    if (!input) continue;
    input.closest(".field").querySelector(":scope > .error").textContent = message;
    input.ariaInvalid = "true";
    input.closest("details.panel")?.setAttribute("open", "");
  }
}

const answers = [
  following("/parts/tally", "#tally, #hits, #onward"),
  following("/parts/plan", "#result, #routes, #tuning", markErrors),
];

function edited() {
  for (const { warning } of answers) warning.edited();
}

function update() {
  edited();
  keepInAddress();
  for (const answer of answers) answer.update();
}

function choose(rules) {
  if (![...games.options].some((each) => each.value === rules)) games.add(new Option(rules));
  games.value = finder.dataset.rules = rules;
}

const fetchFields = latestOnly(
  async (isWanted) => (await ask(`/parts/form?${entered()}`, { isWanted })).json(),
  (answer) => {
    const part = parse(answer.html);
    const asked = games.selectedOptions[0];
    choose(answer.rules);
    if (!asked.selected) asked.remove(); // It was another spelling.
    total.placeholder = `e.g. ${answer.total}`;
    finder.querySelector(".pickers").replaceWith(part.querySelector(".pickers"));
    odds.replaceChildren(...part.querySelector("#odds").children);
    form.querySelectorAll(".box").forEach(readText);
    update();
  },
  (error) => {
    sayFailed(odds, error);
    if (!(error.status < 500)) setTimeout(fetchFields, RETRY_MS);
  },
);

/** Takes away the fields that belong to a game, and asks for those of the one now chosen. */
function load(rules) {
  choose(rules);
  odds.replaceChildren();
  finder.querySelector(".pickers").replaceChildren();
  clearRefusal();
  readText(finder);
  fetchFields();
  update();
}

function remember() {
  try {
    localStorage.setItem(REMEMBERED, games.value);
  } catch {
    // Without site data, the game is chosen on each visit.
  }
}

function remembered() {
  try {
    const rules = localStorage.getItem(REMEMBERED);
    return [...games.options].some((each) => each.value === rules) ? rules : games.value;
  } catch {
    return games.value;
  }
}

export function play(rules) {
  const isAnother = rules !== finder.dataset.rules;
  choose(rules);
  remember();
  if (isAnother) gameChosen();
  load(rules);
}

function begin() {
  const query = new URLSearchParams(location.search);
  const [shown, isBare] = [new URLSearchParams(form.dataset.shows), !query.has("object")];
  const rules = query.get("rules") ?? (isBare ? remembered() : games.value);
  query.set("rules", rules);
  if (!isBare && !shown.has("object")) objectField.value = marked(query.get("object"));
  holdToItsName();
  // A server has filled the page in already, unless the game is the one remembered here.
  if (gist(query) === gist(shown)) update();
  else load(rules);
}

games.addEventListener("change", () => play(games.value));
objectField.addEventListener("change", remember);
objectField.addEventListener("input", objectTyped);
const updateSoon = afterTyping(update, 200);
form.addEventListener("input", ({ target }) => target !== total && updateSoon());
// On the document, so that a box has heard of its pick first.
document.addEventListener("input", edited);
form.addEventListener("answered", () => {
  for (const { warning } of answers) warning.refresh();
});
form.addEventListener("rewritten", update);
finder.addEventListener("rewritten", holdToItsName);
form.addEventListener("struck", update);
form.addEventListener("submit", (event) => event.preventDefault());

form.addEventListener("click", ({ target }) => {
  if (target.ariaDisabled) return;
  if (target.dataset.use) {
    objectField.value = target.dataset.use;
    holdToItsName();
    setText(finder, target.dataset.use);
  }
  if (!target.matches("[data-another]")) return;
  const row = target.previousElementSibling.cloneNode(true);
  row.querySelector(".found")?.replaceChildren();
  row.querySelector("details")?.removeAttribute("open");
  row.querySelector(".error").textContent = row.querySelector("input").value = "";
  row.querySelector("input").removeAttribute("aria-invalid");
  target.before(row);
  row.querySelectorAll(".box").forEach(readText);
  row.querySelector("input").focus();
});

addEventListener("popstate", () => {
  const other = follow();
  clearRefusal();
  if (!other) return update();
  objectField.value = marked(other.get("object") ?? "");
  holdToItsName();
  return load(other.get("rules") ?? games.value);
});

// A page that the browser kept whole may be about a scene that has moved on.
addEventListener("pageshow", ({ persisted }) => (persisted ? update() : begin()));
