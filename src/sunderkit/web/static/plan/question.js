// Plan's question: its fields, and what only its address holds, such as its hits.

import { textIn } from "../fields/pasting.js";
import { debounced } from "../shared/net.js";

const MOST_IN_ADDRESS = 2000;
const ANOTHER = /^((an)?other|second|third|fourth|next|new|\d+(nd|rd|th)?)$/;
const OF_THE_OBJECT = ["hit", "damage", "successes", "jammed", "card", "since"];
export const form = document.querySelector("#plan");
export const objectField = form.elements.object;

let kept = new URLSearchParams(location.search);
// Entries in the history that share it differ only in their hits.
let thing = history.state?.thing ?? Math.random();
let name = [];
let setAside;

export const thingNow = () => thing;
export const hits = () => kept.getAll("hit");

/** A field that is not on the page yet keeps what the address had. */
export function entered() {
  const query = new URLSearchParams(kept);
  const fields = [...form.elements].filter((field) => field.name);
  for (const field of fields) query.delete(field.name);
  for (const field of fields) {
    const value = textIn(field).trim();
    // A whole room is too long for an address, and its box asks which object is meant.
    const isTooLong = field === objectField && value.length > MOST_IN_ADDRESS;
    const isSent = field.type === "checkbox" ? field.checked : !isTooLong;
    if (isSent) query.append(field.name, value);
  }
  kept = query;
  return new URLSearchParams(query);
}

/** An empty field asks nothing. */
export const gist = (query) => {
  const filled = new URLSearchParams([...query].filter(([, value]) => value));
  filled.sort();
  return filled.toString();
};

function write(how = "replaceState") {
  const first = new URLSearchParams({ rules: "", object: "" });
  const query = entered();
  for (const key of [...first.keys()]) first.set(key, query.get(key));
  const rest = [...query].filter(([key]) => !first.has(key));
  const filled = [...first, ...rest].filter(([, value]) => value);
  history[how]({ thing }, "", `?${new URLSearchParams(filled)}`);
}

const writeSoon = debounced(write, 150);
let writtenAt = -Infinity;

/** At once, so that a reload keeps it. Only a burst waits, since browsers limit how often. */
export function keepInAddress() {
  if (performance.now() - writtenAt < 150) return writeSoon();
  writtenAt = performance.now();
  return write();
}

// Back from a link must find the whole question.
document.addEventListener("click", ({ target }) => target.closest("a") && write());

export function setHits(wanted, how = "pushState") {
  if (how === "pushState") write();
  kept.delete("hit");
  for (const hit of wanted) kept.append("hit", hit);
  write(how);
}

/** Begins on an undamaged object, in an entry of its own so that Back returns to the old one. */
export function startAfresh(also = []) {
  const dropped = [...kept].filter(([key]) => [...OF_THE_OBJECT, ...also].includes(key));
  thing = Math.random();
  setAside = undefined;
  for (const [key] of dropped) kept.delete(key);
  write(dropped.length ? "pushState" : "replaceState");
  return dropped;
}

const wordsOf = (text) => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

export const nameNow = () => wordsOf(objectField.value.split(",")[0]);

export function isStillNamed(words) {
  const typed = wordsOf(objectField.value);
  const added = nameNow().filter((word) => !words.includes(word));
  return words.every((word) => typed.includes(word)) && !added.some((word) => ANOTHER.test(word));
}

/** The hits so far are for the object as it is now named. */
export function holdToItsName() {
  name = nameNow();
  setAside = undefined;
}

/**
 * More words correct an object, and its hits stay. Other words are another object. Its hits are
 * then set aside, and come back with its name, since that may only have been half typed.
 */
export function objectTyped() {
  const isSame = isStillNamed(name);
  if (!isSame && !setAside) {
    const isFinished = form.querySelector("#tally .chip.bad");
    const dropped = startAfresh();
    setAside = isFinished ? [] : dropped;
    form.dispatchEvent(new Event("another"));
  } else if (isSame && setAside) {
    for (const pair of setAside) kept.append(...pair);
    setAside = undefined;
  }
}

export const gameChosen = () => startAfresh(["scene"]);

/** After Back or Forward. Returns the address's question if it is about something else. */
export function follow() {
  const query = new URLSearchParams(location.search);
  if (history.state?.thing === thing) {
    setHits(query.getAll("hit"), "replaceState");
    return undefined;
  }
  thing = history.state?.thing ?? Math.random();
  kept = query;
  return query;
}
