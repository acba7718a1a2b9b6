// The draft: all that the GM has entered at the top of the screen for an object that is not yet in
// the scene. It outlasts a reload in the tab's storage, since a write there is never late.
import { markLineBreaks } from "../fields/pasting.js";
import { currentPage, isNavigating } from "../shared/navigation.js";
import { tabStorage } from "../shared/storage.js";
import { cardOf } from "./cards.js";
import { oddsFieldsIn, oddsFieldsOf, previewProgress } from "./questions.js";

const STORAGE_KEY = "sunder-draft";

/** The parts of the draft that are not in the page itself. */
export const draft = {
  odds: undefined, // While there is no preview, the odds' `fields` and open `tab` for the next one.
  early: undefined, // While the GM is ahead of the box's answer: `totals` entered, and `wantsNew`.
  kept: undefined, // The press that adds the preview's object, until its own card is shown.
};

export const nameField = () => document.querySelector("#object");
export const previewCard = () => cardOf(0);
const address = () => currentPage() + location.search + location.hash;

/** The odds' `fields` and open `tab`, from the preview or else from the last one. */
export function currentOdds() {
  const card = previewCard();
  return card ? { fields: oddsFieldsOf(card), tab: card.dataset.tab ?? "" } : draft.odds;
}

export function saveDraft() {
  if (!nameField() || isNavigating()) return;
  const saved = {
    address: address(),
    text: nameField().value,
    progress: [...previewProgress()],
    odds: currentOdds(),
    early: draft.early,
    keptKey: draft.kept?.key,
  };
  try {
    tabStorage.setItem(STORAGE_KEY, JSON.stringify(saved));
  } catch {
    // With its storage full, the browser forgets the draft.
  }
}

function savedDraft() {
  const saved = JSON.parse(tabStorage.getItem(STORAGE_KEY));
  return saved?.address === address() ? saved : undefined;
}

/** The draft that the page's address holds. Its text is "" if the address names no object. */
export function linkedDraft() {
  const question = new URLSearchParams(document.querySelector("#top").dataset.question);
  const fields = oddsFieldsIn(question);
  const isAboutWays = ["way", "route", "catalogue"].some((key) => question.has(key));
  const tab = isAboutWays && !question.has("chance") ? "ways" : "odds";
  const text = markLineBreaks(question.get("object") ?? "");
  return { text, progress: [...question], odds: fields.length ? { fields, tab } : undefined };
}

/**
 * The draft for a page that has just been shown, as `saveDraft` stores one. What is typed in the
 * box outlasts a change of game.
 */
export function draftToResume() {
  const [linked, saved, text] = [linkedDraft(), savedDraft(), nameField().value];
  if (linked.text) return saved?.text ? saved : linked;
  if (text && text !== saved?.text) return { text, progress: [], odds: currentOdds() };
  return saved ?? linked;
}

for (const edit of ["input", "box-rewritten", "click"]) {
  document.addEventListener(edit, ({ target }) => target.closest("#top") && saveDraft());
}
document.addEventListener("scene-started", saveDraft); // The page has a new address.
