// Takes the GM from a name in the top box to the box for a total, on the card that the name means.
//
// The GM need not wait for the name's figures. Totals that are typed before they come are "early":
// they wait in a box of their own, so that no hit lands on an object that was not shown.
import { setText } from "../fields/boxes.js";
import { findCard, totalBoxOf, workOn } from "./cards.js";
import { draft, nameField, previewCard, saveDraft } from "./draft.js";
import { topBox } from "./questions.js";
import { clearBox, isReady, onTopBox } from "./top.js";

const earlyForm = () => document.querySelector("#early");
const uncounted = () => document.querySelector("#uncounted");

/**
 * Takes totals until the box's answer comes.
 *
 * @param wantsNew Whether they are for a new object, even if the scene has one of that name.
 * @param totals Any that have been entered already.
 */
export function waitForAnswer({ wantsNew = false, totals = [] } = {}) {
  draft.early = { wantsNew, totals: [...(draft.early?.totals ?? []), ...totals] };
  earlyForm().hidden = false;
  earlyForm().elements[0].focus({ preventScroll: true });
  const waiting = draft.early.totals.join(", ");
  earlyForm().querySelector("p").textContent = waiting && `Waiting: ${waiting}`;
  saveDraft();
}

/** Puts away the box for early totals, and returns any text that was left in it. */
function endWaiting() {
  const begun = earlyForm().elements[0].value;
  draft.early = undefined;
  earlyForm().reset();
  earlyForm().hidden = true;
  saveDraft();
  return begun;
}

/** Says that totals went to no object. The message stays until the GM comes back to the name. */
function reportUncounted(totals, advice) {
  const lost = totals.filter(Boolean).map((each) => `“${each}”`);
  if (lost.length) uncounted().textContent = `Not counted: ${lost.join(", ")}. ${advice}`;
}

/** Opens the card of an object that the box offered from the scene, and returns it. */
async function takeOffer({ dataset }) {
  const card = await findCard({ id: dataset.offer, name: dataset.name });
  clearBox();
  if (card) workOn(card);
  return card;
}

/** Takes an offer that the GM has chosen, with any total that they had begun to type. */
async function chooseOffer(button) {
  const begun = earlyForm().elements[0].value || (previewCard() && totalBoxOf(previewCard()).value);
  reportUncounted(draft.early?.totals ?? [], "Enter them on this card.");
  endWaiting();
  const card = await takeOffer(button);
  if (card && begun) totalBoxOf(card).value = begun;
}

/** The card that the name means: the scene's own of that name, or else a new one if none fits. */
async function cardMeant(wantsNew) {
  const meant = document.querySelector("#offers [data-meant]");
  if (meant && !wantsNew) return takeOffer(meant);
  const mayMeanAnother = document.querySelector("#offers [data-standing]");
  return wantsNew || !mayMeanAnother ? previewCard() : null;
}

/** Puts the cursor in the box of the card that is meant, and enters any totals that are waiting. */
async function goOnFromName() {
  const { wantsNew = false, totals = [] } = draft.early ?? {};
  draft.early = undefined;
  const card = await cardMeant(wantsNew);
  const hadFocus =
    earlyForm().contains(document.activeElement) || document.activeElement === nameField();
  const begun = endWaiting();
  if (!card) {
    const choice = document.querySelector("#offers button, #add :is([data-match], [data-found])");
    if (hadFocus) (choice ?? nameField()).focus();
    reportUncounted([...totals, begun], "Choose the object first.");
    return;
  }
  const total = totalBoxOf(card);
  if (hadFocus) workOn(card);
  for (const text of totals) {
    total.value = text;
    total.form.requestSubmit();
  }
  if (begun) total.value = begun;
}

/** Previews an example, or a part of an object, with the cursor ready for its total. */
function previewText(text) {
  document.body.classList.remove("menu-open");
  scrollTo(0, 0);
  setText(topBox(), text);
  waitForAnswer({ wantsNew: true });
}

onTopBox("box-answered", () => draft.early && isReady() && goOnFromName());
// A name that is put right means what it would have meant if it had been typed so.
onTopBox("match-chosen", ({ isCorrection }) => waitForAnswer({ wantsNew: !isCorrection }));

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Enter" && target === nameField()) {
    event.preventDefault();
    if (!target.value.trim()) return;
    if (isReady()) goOnFromName();
    else waitForAnswer();
  }
  // Digits that are typed at a choice of objects are the total for the one that is chosen.
  if (/^\d$/.test(key) && target.matches("#offers button, #add [data-match]")) {
    earlyForm().hidden = false;
    earlyForm().elements[0].value += key;
  }
  if (key === "ArrowUp" && target.matches(".act [name=text]")) {
    event.preventDefault();
    nameField().focus();
    nameField().select();
  }
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (button?.dataset.offer) chooseOffer(button);
  if (button?.dataset.preview) previewText(button.dataset.preview);
});

document.addEventListener("submit", (event) => {
  if (event.target !== earlyForm()) return;
  event.preventDefault();
  const total = earlyForm().elements[0].value.trim();
  waitForAnswer({ ...draft.early, totals: total ? [total] : [] });
  earlyForm().reset();
});

// The totals that were waiting were for the name as it was.
document.addEventListener("input", ({ target, isTrusted }) => {
  // A match that is chosen rewrites the name too, by an event that is not the browser's own.
  if (target !== nameField() || earlyForm().hidden || !(isTrusted || draft.early)) return;
  reportUncounted([...(draft.early?.totals ?? []), endWaiting()], "The name was changed first.");
});

document.addEventListener("focusin", ({ target }) => {
  if (target === nameField()) uncounted().textContent = "";
});

document.addEventListener("draft-resumed", ({ detail: { early } }) => {
  if (early && !draft.early) waitForAnswer(early);
});
