// The top box, "What are they breaking?". It offers the scene's objects that fit its text, and
// previews a new one as a card. Add, or an act on that card, keeps the new one in the scene.
import {
  forgetAnswer,
  hasUnwrittenPick,
  isAnswered,
  readAgain,
  readText,
  setText,
} from "../fields/boxes.js";
import { fieldValues, resetForm } from "../fields/forms.js";
import { fieldText, markLineBreaks } from "../fields/pasting.js";
import { dependOn, follow, isWaiting, onQueueChange, presses } from "../presses/queue.js";
import { submitValues } from "../presses/submit.js";
import { morphChildren } from "../shared/morph.js";
import { currentPage, isNavigating, onPageShown } from "../shared/navigation.js";
import { tabStorage } from "../shared/storage.js";
import { handOver, showTurns } from "./acts.js";
import { board, onBoardShown } from "./board.js";
import { cardOf, findCard, openCard, showTab, totalBoxOf, workOn } from "./cards.js";
import { updateOdds } from "./odds.js";
import {
  isKeptInScene,
  oddsFieldsOf,
  previewProgress,
  setOddsFields,
  takeProgress,
} from "./questions.js";

const DRAFT_KEY = "sunder-draft";

let kept; // The press that adds the preview's object, until that object's own card is shown.
let linkFields = []; // The odds' fields from a link, until the preview that they are for appears.
let isChangingFigures = false;
let early; // While the GM is ahead of the box's answer: `totals` entered, and `wantsNew`.

const field = () => document.querySelector("#object");
const box = () => document.querySelector("#add .box");
const previewCard = () => cardOf(0);
const earlyForm = () => document.querySelector("#early");
const isReady = () => isAnswered(box()) && !hasUnwrittenPick(box()) && !isNavigating();

/**
 * A reload keeps the box's text, the totals that wait for its answer, and the press that is adding
 * its object. They are in the tab's storage, since a write there is never late.
 */
function saveDraft() {
  const place = { page: currentPage(), link: location.search };
  const draft = { ...place, text: field().value, early, keptKey: kept?.key };
  try {
    tabStorage.setItem(DRAFT_KEY, JSON.stringify(draft));
  } catch {
    // With its storage full, the browser forgets the text.
  }
}

document.addEventListener("scene-started", saveDraft); // The page has a new address.

function savedDraft() {
  const draft = JSON.parse(tabStorage.getItem(DRAFT_KEY));
  const isOurs = draft?.page === currentPage() && draft.link === location.search;
  return isOurs ? draft : {};
}

function clearAnswer() {
  for (const part of document.querySelectorAll("#offers, #preview")) part.replaceChildren();
  forgetAnswer(box());
}

function clearBox() {
  kept = undefined;
  takeProgress([]);
  resetForm(field().form);
  field().value = "";
  clearAnswer();
  saveDraft();
}

/** Tells the preview's form which presses are for its object, by what `objectOf` gives for them. */
function markPreview() {
  const form = previewCard()?.querySelector(".act");
  if (kept) form?.setAttribute("data-becomes", [kept.key, kept.answer?.object?.id].join(" "));
  else form?.removeAttribute("data-becomes");
  showTurns();
}

/** Says that totals went to no object. The message stays until the GM comes back to the name. */
function reportUncounted(totals, advice) {
  const lost = totals.filter(Boolean).map((each) => `“${each}”`);
  if (!lost.length) return;
  document.querySelector("#uncounted").textContent = `Not counted: ${lost.join(", ")}. ${advice}`;
}

document.addEventListener("focusin", ({ target }) => {
  if (target === field()) document.querySelector("#uncounted").textContent = "";
});

// The box's answer.

document.addEventListener("box-asking", ({ target, detail: query }) => {
  if (target !== box()) return;
  for (const pair of previewProgress()) query.append(...pair);
});

document.addEventListener("box-answering", ({ target, detail: { found, text } }) => {
  if (target !== box()) return;
  for (const part of found.querySelectorAll("#offers, #preview")) {
    // The answer for a kept preview would offer its own object, and push the card down. After a
    // reload, though, it has no card yet.
    const isWanted = !kept || (part.id === "preview" && !previewCard());
    if (isWanted) morphChildren(document.getElementById(part.id), part);
    part.remove();
  }
  document.querySelector("#preview").dataset.text = text;
});

document.addEventListener("box-answered", ({ target }) => {
  if (target !== box()) return;
  // A request that was refused outright brings no new card, so the last one must go.
  const isRefused = target.querySelector(".found > .error");
  if (isRefused && !kept) document.querySelector("#preview").replaceChildren();
  const card = previewCard();
  if (card && linkFields.length) {
    setOddsFields(card, linkFields);
    const isAboutWays = linkFields.some(([key]) => ["way", "route", "catalogue"].includes(key));
    showTab(card, isAboutWays && !linkFields.some(([key]) => key === "chance") ? "ways" : "odds");
    linkFields = [];
  }
  if (card) updateOdds(card);
  markPreview();
  saveDraft();
  if (early && isReady()) goOnFromName();
});

// What is typed is a new object. It has none of a link's hits or of the totals that were waiting,
// and is not the one being kept.
document.addEventListener(
  "input",
  ({ target }) => {
    if (target !== field()) return;
    kept = undefined;
    markPreview();
    if (!isChangingFigures) takeProgress([]);
    if (early) reportUncounted([...early.totals, endWaiting()], "The name was changed first.");
    saveDraft();
  },
  true,
);

/** Gives the preview other figures. Unlike a new name, that keeps what has happened to it. */
function changeFigures(text) {
  isChangingFigures = true;
  setText(box(), text);
  isChangingFigures = false;
}

// From the name to the total.

/** Takes totals until the answer comes, so that the GM need not wait and nothing lands blind. */
function waitForAnswer({ wantsNew = false, totals = [] } = {}) {
  early = { wantsNew, totals: [...(early?.totals ?? []), ...totals] };
  earlyForm().hidden = false;
  earlyForm().elements[0].focus({ preventScroll: true });
  const waiting = early.totals.join(", ");
  earlyForm().querySelector("p").textContent = waiting && `Waiting: ${waiting}`;
  saveDraft();
}

/** Puts away the box for early totals, and returns any text that was left in it. */
function endWaiting() {
  const begun = earlyForm().elements[0].value;
  early = undefined;
  earlyForm().reset();
  earlyForm().hidden = true;
  saveDraft();
  return begun;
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
  const { wantsNew = false, totals = [] } = early ?? {};
  early = undefined;
  const card = await cardMeant(wantsNew);
  const hadFocus =
    earlyForm().contains(document.activeElement) || document.activeElement === field();
  const begun = endWaiting();
  if (card) {
    const total = totalBoxOf(card);
    if (hadFocus) workOn(card);
    for (const text of totals) {
      total.value = text;
      total.form.requestSubmit();
    }
    if (begun) total.value = begun;
  } else {
    const choice = document.querySelector("#offers button, #add :is([data-match], [data-found])");
    if (hadFocus) (choice ?? field()).focus();
    reportUncounted([...totals, begun], "Choose the object first.");
  }
}

async function takeOffer({ dataset }) {
  const card = await findCard({ id: dataset.offer, name: dataset.name });
  clearBox();
  if (card) workOn(card);
  return card;
}

function previewText(text) {
  document.body.classList.remove("menu-open");
  scrollTo(0, 0);
  setText(box(), text);
  waitForAnswer({ wantsNew: true });
}

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Enter" && target === field()) {
    event.preventDefault();
    if (!target.value.trim()) return;
    if (isReady()) goOnFromName();
    else waitForAnswer();
  }
  if (key === "ArrowUp" && target.matches(".act [name=text]")) {
    event.preventDefault();
    field().focus();
    field().select();
  }
});

document.addEventListener("click", ({ target }) => {
  const { offer, preview, tuned } = target.closest("button")?.dataset ?? {};
  if (offer) takeOffer(target.closest("button"));
  if (preview) previewText(preview);
  if (tuned && !target.ariaDisabled) changeFigures(tuned);
});

document.addEventListener("match-chosen", ({ target }) => {
  if (target === box()) waitForAnswer({ wantsNew: true });
});

// Keeping the preview.

/** The waiting press that adds just what the box has, if the box cannot yet offer its object. */
function unsentTwin() {
  if (document.querySelector("#offers [data-meant]")) return undefined;
  const values = JSON.stringify(fieldValues(field().form));
  const isTwin = (each) => each.action === "add" && JSON.stringify(each.values) === values;
  return presses().find((each) => isWaiting(each) && each.page === currentPage() && isTwin(each));
}

/** Whether the preview is in the queue to be added, after doing so now if need be. */
function keepPreview() {
  const twin = !kept && unsentTwin();
  if (twin) kept = follow(twin);
  if (!kept) field().form.requestSubmit();
  return Boolean(kept);
}

function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

document.addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    if (form === earlyForm()) {
      stop(event);
      waitForAnswer({ ...early, totals: [form.elements[0].value.trim()].filter(Boolean) });
      form.reset();
    } else if (form.matches("#preview .act") && !kept && !isReady()) {
      // The card is still for an earlier text, so its figures are not those that would be hit.
      stop(event);
      waitForAnswer({ wantsNew: true, totals: [form.elements.text.value.trim()] });
      form.elements.text.value = "";
    } else if (form.matches("#preview .act") && !keepPreview()) {
      stop(event);
    }
  },
  true,
);

document.addEventListener(
  "click",
  (event) => {
    const roll = event.target.closest("#preview [data-roll]");
    if (roll && roll.ariaDisabled !== "true" && !(kept || (isReady() && keepPreview())))
      stop(event);
  },
  true,
);

/** The values of `SetUp` for what the preview has beyond its object, or undefined if nothing. */
function previewSetUp() {
  const [progress, fields] = [previewProgress(), new URLSearchParams(oddsFieldsOf(previewCard()))];
  const attacks = fields.getAll("attack").filter(Boolean);
  if (!String(progress) && !attacks.length && !fields.get("within")) return undefined;
  return {
    damage: Number(progress.get("damage")),
    successes: Number(progress.get("successes")),
    jammed: progress.has("jammed"),
    hits: progress.getAll("hit"),
    attacks,
    within: fields.get("within") ?? "",
    pace: fields.get("pace") ?? "",
    keep_deadline: true,
  };
}

document.addEventListener("press-queued", ({ target, detail: press }) => {
  if (target.id !== "add") return;
  kept = follow(press);
  saveDraft();
  const values = previewCard() && previewSetUp();
  const url = press.url.replace(/add$/, "set-up");
  if (values) submitValues(previewCard(), url, values, "Keep its hits, attackers and time limit");
});

document.addEventListener("press-preparing", ({ target, detail: press }) => {
  if (target.id === "add") press.label = `Add ${fieldText(field()).slice(0, 200)}`;
  if (kept && target.closest("#preview")) dependOn(press, "object", kept);
});

/** Once the kept object has its own card, puts that in the preview's place, ready for a hit. */
function changeToStoredCard() {
  const card = kept?.answer?.object && cardOf(kept.answer.object.id);
  if (!card) return;
  const preview = previewCard();
  const hadFocus = document.querySelector("#top").contains(document.activeElement);
  if (preview) {
    handOver(preview.querySelector(".act"), card.querySelector(".act"));
    setOddsFields(
      card,
      oddsFieldsOf(preview).filter((pair) => pair[1] && !isKeptInScene(pair)),
    );
  }
  const [tab, scrolled] = [preview?.dataset.tab, scrollY];
  openCard(card);
  if (hadFocus) totalBoxOf(card).focus({ preventScroll: true });
  clearBox();
  if (tab) showTab(card, tab);
  if (preview) scrollTo(0, scrolled);
  if (hadFocus && !preview) workOn(card);
}

onQueueChange(() => {
  // A room's description may add attackers alone, and so give no card to change to.
  if (kept?.answer && !kept.answer.object) clearBox();
  if (kept?.hasFailed) kept = undefined;
  if (previewCard()) markPreview();
  changeToStoredCard();
});

onBoardShown(() => {
  changeToStoredCard();
  // The offers have the objects' damage. A room's list is left alone, as it may be in use.
  if (!kept && field().value && !box().querySelector(".room")) readAgain(box());
});

function resumeDraft(draft) {
  const adding = presses().find((each) => each.key === draft.keptKey);
  kept = adding && follow(adding);
  changeToStoredCard();
  if (draft.early && !early) waitForAnswer(draft.early);
}

onPageShown(() => {
  kept = undefined;
  if (!board()) {
    early = undefined;
    return;
  }
  const question = new URLSearchParams(document.querySelector("#top").dataset.question);
  const [linked, draft] = [markLineBreaks(question.get("object") ?? ""), savedDraft()];
  const isLink = linked && (draft.text ?? linked) === linked;
  linkFields = takeProgress(isLink ? question : []);
  field().value = isLink ? linked : field().value || draft.text || "";
  clearAnswer();
  readText(box());
  if (field().value === draft.text) resumeDraft(draft);
  const isEmptyScreen = !isLink && !document.querySelector(".cards .card");
  if (isEmptyScreen && !early) field().focus();
});
