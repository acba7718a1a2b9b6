// Plan, the first page. Each edit asks the server again, and the answers are patched into the page.
// The question itself is kept by question.js.
import { hasUnansweredPick, hasUnwrittenPick, readText, setText } from "../fields/boxes.js";
import { markLineBreaks } from "../fields/pasting.js";
import { morph, parseHtml } from "../shared/morph.js";
import { ask, debounced, debouncedForTyping, latestOnly } from "../shared/net.js";
import { showStaleWarning, staleWarning, WAITING_FOR_ANSWER } from "../shared/stale.js";
import {
  canonicalQuery,
  currentQuestion,
  followHistory,
  form,
  objectField,
  onGameChosen,
  onObjectTyped,
  saveToAddress,
  tieHitsToCurrentName,
} from "./question.js";
import { clearUncounted, totalField } from "./totals.js";

const LAST_GAME_KEY = "sunder-rules";
const RETRY_MS = 3000;
const gameSelect = document.querySelector("#rules");
const objectBox = form.querySelector(".finder");
const odds = form.querySelector("#odds");

/** Enables or disables a button or a link. */
function setEnabled(action, isAllowed) {
  action.ariaDisabled = isAllowed ? null : "true";
  if (!action.matches("a")) return;
  // A disabled link loses its `href`, so that it cannot be opened in a new tab either.
  action.dataset.href ??= action.getAttribute("href");
  action.setAttribute("role", "link");
  if (isAllowed) action.href = action.dataset.href;
  else action.removeAttribute("href");
}

function showFailure(part, error) {
  const textContent = `No answer yet. ${error.status ? error.message : "Trying again…"}`;
  part.replaceChildren(Object.assign(document.createElement("p"), { textContent }));
  part.firstChild.className = "error";
}

/**
 * Keeps some parts of the page showing the server's answer to the current question.
 *
 * @param url Where to ask. It answers with HTML whose elements have the ids of the parts.
 * @param selector Selects the parts. The first of them shows the error if no answer comes.
 * @param onShown Is called with each answer once it is on the page.
 * @returns `update`, which asks again, and the parts' "Out of date" `warning`.
 */
function liveAnswer(url, selector, onShown = () => {}) {
  const parts = () => [...form.querySelectorAll(selector)];
  let shownQuestion; // The `canonicalQuery` of the question that the parts answer, if they answer any.
  const whyStale = () => (shownQuestion === undefined ? "" : whyOutOfDate(shownQuestion));
  const warning = staleWarning(whyStale, (why) => {
    const isCurrent = !whyStale();
    for (const part of parts()) markOutOfDate(part, why, isCurrent);
  });

  async function fetchAnswer(isWanted) {
    const query = currentQuestion();
    if (!parts().length) return {};
    return { query, ...(await (await ask(`${url}?${query}`, { isWanted })).json()) };
  }

  function showAnswer(answer) {
    if (!answer.html || !parts().length) return;
    for (const part of [...parseHtml(answer.html).children]) {
      morph(document.getElementById(part.id), part);
    }
    shownQuestion = canonicalQuery(answer.query);
    warning.refresh();
    onShown(answer);
  }

  function showNoAnswer(error) {
    for (const part of parts()) part.replaceChildren();
    if (parts().length) showFailure(parts()[0], error);
    shownQuestion = undefined;
    if (!(error.status < 500)) retry();
  }

  const update = latestOnly(fetchAnswer, showAnswer, showNoAnswer);
  const retry = debounced(update, RETRY_MS);
  return { update, warning };
}

/** Why an answer to `shownQuestion` does not fit what is now entered, or "" if it does. */
function whyOutOfDate(shownQuestion) {
  const boxes = [...form.querySelectorAll(".box")];
  if (shownQuestion !== canonicalQuery(currentQuestion()) || boxes.some(hasUnansweredPick))
    return WAITING_FOR_ANSWER;
  return boxes.some(hasUnwrittenPick) ? "Out of date: change the pick that was refused." : "";
}

/**
 * Shows or clears a part's warning, `why`, which comes only after a pause. Buttons and links would
 * act on the old answer, so they are disabled as soon as `isCurrent` is false.
 */
function markOutOfDate(part, why, isCurrent) {
  const showsWarning = part.matches("#tally, #result, #routes, #tuning");
  showStaleWarning(part, showsWarning && part.querySelector(":not(.stale)") ? why : "");
  for (const action of part.querySelectorAll("a, [data-post], [data-use]")) {
    setEnabled(action, isCurrent);
  }
}

function showFieldErrors({ errors }) {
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
  liveAnswer("/parts/tally", "#tally, #hits, #onward"),
  liveAnswer("/parts/plan", "#result, #routes, #tuning", showFieldErrors),
];

function noteEdit() {
  for (const { warning } of answers) warning.edited();
}

function update() {
  noteEdit();
  saveToAddress();
  for (const answer of answers) answer.update();
}

/** Selects a game or a campaign by name, adding it to the list if it is not there. */
function selectGame(rules) {
  if (![...gameSelect.options].some((each) => each.value === rules))
    gameSelect.add(new Option(rules));
  gameSelect.value = objectBox.dataset.rules = rules;
}

/** Fetches the chosen game's pickers and its form for the odds. */
const fetchGameFields = latestOnly(
  async (isWanted) => (await ask(`/parts/form?${currentQuestion()}`, { isWanted })).json(),
  (answer) => {
    const part = parseHtml(answer.html);
    const asked = gameSelect.selectedOptions[0];
    selectGame(answer.rules);
    // An address may spell the game another way. That spelling's option is no longer needed.
    if (!asked.selected) asked.remove();
    totalField.placeholder = `e.g. ${answer.total}`;
    objectBox.querySelector(".pickers").replaceWith(part.querySelector(".pickers"));
    odds.replaceChildren(...part.querySelector("#odds").children);
    form.querySelectorAll(".box").forEach(readText);
    update();
  },
  (error) => {
    showFailure(odds, error);
    if (!(error.status < 500)) setTimeout(fetchGameFields, RETRY_MS);
  },
);

/** Takes away the fields that belong to a game, and asks for those of the one now chosen. */
function loadGame(rules) {
  selectGame(rules);
  odds.replaceChildren();
  objectBox.querySelector(".pickers").replaceChildren();
  clearUncounted();
  readText(objectBox);
  fetchGameFields();
  update();
}

function rememberGame() {
  try {
    localStorage.setItem(LAST_GAME_KEY, gameSelect.value);
  } catch {
    // Without site data, the game is chosen on each visit.
  }
}

function rememberedGame() {
  try {
    const rules = localStorage.getItem(LAST_GAME_KEY);
    return [...gameSelect.options].some((each) => each.value === rules) ? rules : gameSelect.value;
  } catch {
    return gameSelect.value;
  }
}

/** Switches the page to a game or a campaign, as the GM has asked. */
export function switchToGame(rules) {
  const isAnother = rules !== objectBox.dataset.rules;
  selectGame(rules);
  rememberGame();
  if (isAnother) onGameChosen();
  loadGame(rules);
}

function startFromAddress() {
  const query = new URLSearchParams(location.search);
  const [shown, hasNoObject] = [new URLSearchParams(form.dataset.shows), !query.has("object")];
  const rules = query.get("rules") ?? (hasNoObject ? rememberedGame() : gameSelect.value);
  query.set("rules", rules);
  if (!hasNoObject && !shown.has("object")) objectField.value = markLineBreaks(query.get("object"));
  tieHitsToCurrentName();
  // The server has usually drawn this question's fields already. It has not on the static site, or
  // when the game is the one that this browser remembered.
  if (canonicalQuery(query) === canonicalQuery(shown)) update();
  else loadGame(rules);
}

gameSelect.addEventListener("change", () => switchToGame(gameSelect.value));
objectField.addEventListener("change", rememberGame);
objectField.addEventListener("input", onObjectTyped);
const updateSoon = debouncedForTyping(update, 200);
form.addEventListener("input", ({ target }) => target !== totalField && updateSoon());

// This listens on the document so that it runs after fields/boxes.js has recorded a pick.
document.addEventListener("input", noteEdit);
form.addEventListener("box-answered", () => {
  for (const { warning } of answers) warning.refresh();
});
form.addEventListener("box-rewritten", update);
objectBox.addEventListener("box-rewritten", tieHitsToCurrentName);
form.addEventListener("hits-changed", update);
form.addEventListener("submit", (event) => event.preventDefault());

/** Takes up the object that "Tune it" suggests, keeping the hits so far. */
function useTunedObject(text) {
  objectField.value = text;
  tieHitsToCurrentName();
  setText(objectBox, text);
}

/** Adds an empty copy of the row above an "Another attacker", way or route button. */
function addRowBefore(button) {
  const row = button.previousElementSibling.cloneNode(true);
  const input = row.querySelector("input");
  input.value = "";
  input.removeAttribute("aria-invalid");
  row.querySelector(".found")?.replaceChildren();
  row.querySelector("details")?.removeAttribute("open");
  row.querySelector(".error").textContent = "";
  button.before(row);
  row.querySelectorAll(".box").forEach(readText);
  input.focus();
}

form.addEventListener("click", ({ target }) => {
  if (target.ariaDisabled) return;
  if (target.dataset.use) useTunedObject(target.dataset.use);
  if (target.matches("[data-another]")) addRowBefore(target);
});

addEventListener("popstate", () => {
  const other = followHistory();
  clearUncounted();
  if (!other) return update();
  objectField.value = markLineBreaks(other.get("object") ?? "");
  tieHitsToCurrentName();
  return loadGame(other.get("rules") ?? gameSelect.value);
});

// A page that Back restores from the browser's cache asks again, since its scene may have changed.
addEventListener("pageshow", ({ persisted }) => (persisted ? update() : startFromAddress()));
