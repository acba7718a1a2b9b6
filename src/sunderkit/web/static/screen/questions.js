// The question that a card asks: which object it is about, and the fields of its odds.
import { fieldText } from "../fields/pasting.js";

const PROGRESS_KEYS = ["damage", "successes", "jammed", "hit"];
const firstFields = new WeakMap(); // By card, the odds' fields to use until its own have loaded.
let linkProgress = []; // What a link says has happened to the preview's object.

export const isPreview = (card) => card.dataset.object === "0";
export const previewProgress = () => new URLSearchParams(linkProgress);

/** Takes the preview's progress from a link's query, and returns the rest of that query. */
export function takeProgress(query) {
  linkProgress = [...query].filter(([key]) => PROGRESS_KEYS.includes(key));
  return [...query].filter(([key]) => ![...PROGRESS_KEYS, "rules", "object"].includes(key));
}

/** The values that say which object a card is for. A stored one's id is enough. */
export function questionOf(card) {
  if (!isPreview(card)) return [];
  return [["object", card.closest("#preview").dataset.text], ...linkProgress];
}

/** The fields of a card's odds, as query pairs. Empty boxes are kept, to keep each in its place. */
export function oddsFieldsOf(card) {
  const form = card.querySelector(".odds form");
  if (!form) return firstFields.get(card) ?? [];
  const isSent = (field) => field.name && (field.type !== "checkbox" || field.checked);
  return [...form.elements].filter(isSent).map((field) => [field.name, fieldText(field).trim()]);
}

/** Replaces the fields of a card's odds. They are drawn the next time that it asks. */
export function setOddsFields(card, pairs) {
  firstFields.set(card, pairs);
  card.querySelector(".odds").replaceChildren();
}

/** Whether a field of the odds becomes a part of the scene when the question is kept. */
export const isKeptInScene = ([key]) => key === "attack" || key === "within";
