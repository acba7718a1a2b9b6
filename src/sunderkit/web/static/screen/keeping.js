// Puts the top box's preview in the scene, when the GM presses Add or first acts on it.
//
// The preview stays in use until its object's own card comes. Acts on it wait in the queue for the
// object's id, and the new card then takes its place with nothing lost.
import { fieldValues } from "../fields/forms.js";
import { fieldText } from "../fields/pasting.js";
import { dependOn, follow, isWaiting, onQueueChange, presses } from "../presses/queue.js";
import { submitValues } from "../presses/submit.js";
import { currentPage } from "../shared/navigation.js";
import { handOver } from "./acts.js";
import { onBoardShown } from "./board.js";
import { cardOf, openCard, showTab, totalBoxOf, workOn } from "./cards.js";
import { draft, nameField, previewCard, saveDraft } from "./draft.js";
import { isKeptInScene, oddsFieldsOf, previewProgress, setOddsFields } from "./questions.js";
import { waitForAnswer } from "./to_total.js";
import { clearBox, isReady, markPreview } from "./top.js";

/** The waiting press that adds just what the box has, if the box cannot yet offer its object. */
function unsentTwin() {
  if (document.querySelector("#offers [data-meant]")) return undefined;
  const values = JSON.stringify(fieldValues(nameField().form));
  const isTwin = (each) => each.action === "add" && JSON.stringify(each.values) === values;
  return presses().find((each) => isWaiting(each) && each.page === currentPage() && isTwin(each));
}

/** Whether the preview is in the queue to be added, after doing so now if need be. */
function keepPreview() {
  const twin = !draft.kept && unsentTwin();
  if (twin) draft.kept = follow(twin);
  if (!draft.kept) nameField().form.requestSubmit();
  return Boolean(draft.kept);
}

function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

document.addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    if (form.matches("#preview .act") && !draft.kept && !isReady()) {
      // The card is still for an earlier text, so its figures are not those that would be hit.
      stop(event);
      waitForAnswer({ wantsNew: true, totals: [form.elements.text.value.trim()] });
      form.elements.text.value = "";
    } else if (form.matches("#preview .act") && !keepPreview()) {
      stop(event);
    } else if (form.id === "add" && draft.kept) {
      stop(event); // Add stays in view until the object's own card comes, and must count once.
    }
  },
  true,
);

document.addEventListener(
  "click",
  (event) => {
    const roll = event.target.closest("#preview [data-roll]");
    if (roll && roll.ariaDisabled !== "true" && !(draft.kept || (isReady() && keepPreview())))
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
  draft.kept = follow(press);
  saveDraft();
  const values = previewCard() && previewSetUp();
  const url = press.url.replace(/add$/, "set-up");
  if (values) submitValues(previewCard(), url, values, "Keep its hits, attackers and time limit");
});

document.addEventListener("press-preparing", ({ target, detail: press }) => {
  if (target.id === "add") press.label = `Add ${fieldText(nameField()).slice(0, 200)}`;
  if (draft.kept && target.closest("#preview")) dependOn(press, "object", draft.kept);
});

/** Once the kept object has its own card, puts that in the preview's place, ready for a hit. */
function changeToStoredCard() {
  const card = draft.kept?.answer?.object && cardOf(draft.kept.answer.object.id);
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
  if (draft.kept?.answer && !draft.kept.answer.object) clearBox();
  if (draft.kept?.hasFailed) draft.kept = undefined;
  if (previewCard()) markPreview();
  changeToStoredCard();
});

onBoardShown(changeToStoredCard);

document.addEventListener("draft-resumed", ({ detail: { keptKey } }) => {
  const adding = presses().find((each) => each.key === keptKey);
  draft.kept = adding && follow(adding);
  saveDraft();
  changeToStoredCard();
});
