// The top box, "What are they breaking?". It offers the scene's objects that fit its text, and
// previews a new one as a card. This file shows that answer. to_total.js takes the GM on from the
// name to a total, and keeping.js puts the preview in the scene.
//
// The document gets "draft-resumed", with the draft (draft.js), once a page has put it in the box.
import { forgetAnswer, readAgain, readText, setText } from "../fields/boxes.js";
import { resetForm } from "../fields/forms.js";
import { morphChildren } from "../shared/morph.js";
import { isNavigating, onPageShown } from "../shared/navigation.js";
import { showStaleWarning, staleWarning } from "../shared/stale.js";
import { showTurns } from "./acts.js";
import { board, onBoardShown } from "./board.js";
import { showTab } from "./cards.js";
import {
  currentOdds,
  draft,
  draftToResume,
  linkedDraft,
  nameField,
  previewCard,
  saveDraft,
} from "./draft.js";
import { updateOdds } from "./odds.js";
import {
  previewProgress,
  setOddsFields,
  setPreviewProgress,
  topBox,
  whyPreviewIsStale,
} from "./questions.js";

let isChangingFigures = false;

const offersPlace = () => document.querySelector("#offers");
const previewPlace = () => document.querySelector("#preview");

/** Whether the offers and the preview are for just what the box now says. */
export const isReady = () => !whyPreviewIsStale() && !isNavigating();

/** Calls `listener` with the detail of each event of that name from the top box (boxes.js). */
export function onTopBox(name, listener) {
  document.addEventListener(name, ({ target, detail }) => target === topBox() && listener(detail));
}

/** Takes the preview away. Its odds' fields are kept for the next one. */
function removePreview() {
  draft.odds = currentOdds();
  previewPlace().replaceChildren();
}

function clearAnswer() {
  offersPlace().replaceChildren();
  previewPlace().replaceChildren();
  forgetAnswer(topBox());
}

/** Empties the box for the next name. */
export function clearBox() {
  clearAnswer();
  Object.assign(draft, { kept: undefined, odds: undefined });
  setPreviewProgress([]);
  resetForm(nameField().form);
  nameField().value = "";
  saveDraft();
}

/** Tells the preview's form which presses are for its object, by what `objectOf` gives for them. */
export function markPreview() {
  const [{ kept }, form] = [draft, previewCard()?.querySelector(".act")];
  if (kept) form?.setAttribute("data-becomes", [kept.key, kept.answer?.object?.id].join(" "));
  else form?.removeAttribute("data-becomes");
  showTurns();
}

// The warning comes only after a pause. A dialog would be for the old figures, so its button stops
// at once.
const previewWarning = staleWarning(whyPreviewIsStale, (why) => {
  if (!previewCard()) return;
  showStaleWarning(previewPlace(), why);
  for (const opener of previewCard().querySelectorAll("[data-options]")) {
    opener.ariaDisabled = whyPreviewIsStale() ? "true" : null;
  }
});

onTopBox("box-edited", () => {
  previewWarning.edited();
  if (previewCard()) updateOdds(previewCard());
});

onTopBox("box-asking", (query) => {
  for (const pair of previewProgress()) query.append(...pair);
});

onTopBox("box-answering", ({ found, text }) => {
  if (!draft.kept && !found.querySelector("#preview .card")) removePreview();
  for (const part of found.querySelectorAll("#offers, #preview")) {
    // The answer for a kept preview would offer its own object, and push the card down. After a
    // reload, though, it has no card yet.
    const isWanted = !draft.kept || (part.id === "preview" && !previewCard());
    if (isWanted) morphChildren(document.getElementById(part.id), part);
    part.remove();
  }
  previewPlace().dataset.text = text;
});

onTopBox("box-answered", () => {
  // A request that was refused outright brings no new card, so the last one must go.
  if (topBox().querySelector(".found > .error") && !draft.kept) removePreview();
  const card = previewCard();
  if (card && draft.odds) {
    setOddsFields(card, draft.odds.fields);
    showTab(card, draft.odds.tab);
    draft.odds = undefined;
  }
  if (card) updateOdds(card);
  previewWarning.refresh();
  markPreview();
  saveDraft();
});

onTopBox("box-unanswered", () => {
  offersPlace().replaceChildren();
  removePreview();
  const note = { className: "error", textContent: "No answer yet. Trying again…" };
  previewPlace().append(Object.assign(document.createElement("p"), note));
});

// What is typed is a new object. It has none of a link's hits, and is not the one being kept.
document.addEventListener(
  "input",
  ({ target }) => {
    if (target !== nameField()) return;
    draft.kept = undefined;
    markPreview();
    if (!isChangingFigures) setPreviewProgress([]);
  },
  true,
);

// Tuning gives the preview other figures. Unlike a new name, that keeps what has happened to it.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-tuned]");
  if (!button || button.ariaDisabled) return;
  isChangingFigures = true;
  setText(topBox(), button.dataset.tuned);
  isChangingFigures = false;
});

// The offers have the objects' damage. A room's list is left alone, as it may be in use.
onBoardShown(() => {
  if (!draft.kept && nameField().value && !topBox().querySelector(".room")) readAgain(topBox());
});

onPageShown(() => {
  draft.kept = undefined;
  if (!board()) {
    Object.assign(draft, { early: undefined, odds: undefined });
    return;
  }
  const resumed = draftToResume();
  clearAnswer();
  nameField().value = resumed.text;
  setPreviewProgress(resumed.progress);
  draft.odds = resumed.odds;
  readText(topBox());
  document.dispatchEvent(new CustomEvent("draft-resumed", { detail: resumed }));
  const isEmptyScreen = !linkedDraft().text && !document.querySelector(".cards .card");
  if (isEmptyScreen && !draft.early) nameField().focus();
});
