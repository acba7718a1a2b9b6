// The question that a card asks: which object it is about, and the fields of its odds.
import { whyOutOfDate } from "../fields/boxes.js";
import { fieldText } from "../fields/pasting.js";

const PROGRESS_KEYS = ["damage", "successes", "jammed", "hit"];
const firstFields = new WeakMap(); // By card, the odds' fields to use until its own have loaded.
let linkProgress = []; // What a link says has happened to the preview's object.

export const isPreview = (card) => card.dataset.object === "0";
export const previewProgress = () => new URLSearchParams(linkProgress);

export const topBox = () => document.querySelector("#add .box");

/** Why the preview may not be for what the top box now says, or "" if it is. */
export const whyPreviewIsStale = () => (topBox() ? whyOutOfDate(topBox()) : "");

/** Takes the preview's progress from a link's query. */
export function setPreviewProgress(query) {
  linkProgress = [...query].filter(([key]) => PROGRESS_KEYS.includes(key));
}

/** The part of a link's query that is for the odds. */
export const oddsFieldsIn = (query) =>
  [...query].filter(([key]) => ![...PROGRESS_KEYS, "rules", "object"].includes(key));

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
