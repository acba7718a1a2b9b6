// Plan's question, which lives in the page's address. It is the form's fields, along with values
// that have no field, such as the hits so far.

import { fieldText } from "../fields/pasting.js";
import { debounced } from "../shared/net.js";

const MOST_CHARACTERS_IN_URL = 2000;

// Words that make a name mean a different object, as in "second door" or "door 2".
const MEANS_ANOTHER = /^((an)?other|second|third|fourth|next|new|\d+(nd|rd|th)?)$/;

// The parts of the question that are about one particular object, and are dropped for a new one.
const PROGRESS_KEYS = ["hit", "damage", "successes", "jammed", "card", "since"];
export const form = document.querySelector("#plan");
export const objectField = form.elements.object;

let question = new URLSearchParams(location.search);
// Identifies the object being broken. History entries with the same id differ only in their hits.
let objectId = history.state?.objectId ?? Math.random();
let heldName = []; // The words of the name that the hits so far belong to.
let progressSetAside; // The query pairs of an object whose name was typed over.

export const currentObjectId = () => objectId;
export const hits = () => question.getAll("hit");

/**
 * The question as it now stands. A field that has not loaded yet keeps its value from the address.
 */
export function currentQuestion() {
  const query = new URLSearchParams(question);
  const fields = [...form.elements].filter((field) => field.name);
  for (const field of fields) query.delete(field.name);
  for (const field of fields) {
    const value = fieldText(field).trim();
    // A pasted room is too long for a URL. It is left out, and its box asks which object is meant.
    const isTooLong = field === objectField && value.length > MOST_CHARACTERS_IN_URL;
    const isSent = field.type === "checkbox" ? field.checked : !isTooLong;
    if (isSent) query.append(field.name, value);
  }
  question = query;
  return new URLSearchParams(query);
}

/** A question as sorted text without its empty fields, so that two questions can be compared. */
export const canonicalQuery = (query) => {
  const filled = new URLSearchParams([...query].filter(([, value]) => value));
  filled.sort();
  return filled.toString();
};

/** Writes the question into the address, with the game and the object first. */
function writeAddress(historyMethod = "replaceState") {
  const leading = new URLSearchParams({ rules: "", object: "" });
  const query = currentQuestion();
  for (const key of [...leading.keys()]) leading.set(key, query.get(key));
  const rest = [...query].filter(([key]) => !leading.has(key));
  const filled = [...leading, ...rest].filter(([, value]) => value);
  history[historyMethod]({ objectId }, "", `?${new URLSearchParams(filled)}`);
}

const writeAddressSoon = debounced(writeAddress, 150);
let writtenAt = -Infinity;

/**
 * Writes the address at once, so that a reload keeps the question. Calls in quick succession are
 * merged, because browsers limit how often the address may change.
 */
export function saveToAddress() {
  if (performance.now() - writtenAt < 150) return writeAddressSoon();
  writtenAt = performance.now();
  return writeAddress();
}

// Any delayed write is made before a link is followed, so that Back returns to the whole question.
document.addEventListener("click", ({ target }) => target.closest("a") && writeAddress());

/** Replaces the list of hits. By default that is a new history entry, so that Back undoes it. */
export function setHits(wanted, historyMethod = "pushState") {
  if (historyMethod === "pushState") writeAddress();
  question.delete("hit");
  for (const hit of wanted) question.append("hit", hit);
  writeAddress(historyMethod);
}

/**
 * Starts on an undamaged object. If the old one had any progress, Back returns to it.
 *
 * @param moreKeys Other parts of the question to drop.
 * @returns The query pairs that were dropped.
 */
export function startAfresh(moreKeys = []) {
  const dropped = [...question].filter(([key]) => [...PROGRESS_KEYS, ...moreKeys].includes(key));
  objectId = Math.random();
  progressSetAside = undefined;
  for (const [key] of dropped) question.delete(key);
  writeAddress(dropped.length ? "pushState" : "replaceState");
  return dropped;
}

const splitIntoWords = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

/** The words of the object's name, which is its text up to the first comma. */
export const currentName = () => splitIntoWords(objectField.value.split(",")[0]);

/**
 * Whether the field still names the object that was called `words`. It does if all those words are
 * still there, and no word such as "another" has been added.
 */
export function isStillNamed(words) {
  const typed = splitIntoWords(objectField.value);
  const added = currentName().filter((word) => !words.includes(word));
  return (
    words.every((word) => typed.includes(word)) && !added.some((word) => MEANS_ANOTHER.test(word))
  );
}

/** Records that the hits so far belong to the object as it is now named. */
export function tieHitsToCurrentName() {
  heldName = currentName();
  progressSetAside = undefined;
}

/**
 * Decides what happens to the hits when the object's text is edited.
 *
 * Adding words ("door" to "iron door") corrects the object, and its hits stay. Any other edit
 * starts a new object. The old hits are set aside, and come back if the old name is typed again,
 * unless that object was already broken through.
 */
export function onObjectTyped() {
  const isSame = isStillNamed(heldName);
  if (!isSame && !progressSetAside) {
    const isFinished = form.querySelector("#tally .chip.bad");
    const dropped = startAfresh();
    progressSetAside = isFinished ? [] : dropped;
    form.dispatchEvent(new Event("object-changed"));
  } else if (isSame && progressSetAside) {
    for (const pair of progressSetAside) question.append(...pair);
    progressSetAside = undefined;
  }
}

export const onGameChosen = () => startAfresh(["scene"]);

/**
 * Takes up the address after Back or Forward. Returns its question if that is about another object,
 * and undefined if only the hits differ.
 */
export function followHistory() {
  const query = new URLSearchParams(location.search);
  if (history.state?.objectId === objectId) {
    setHits(query.getAll("hit"), "replaceState");
    return undefined;
  }
  objectId = history.state?.objectId ?? Math.random();
  question = query;
  return query;
}
