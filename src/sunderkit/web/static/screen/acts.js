// A card's box for a total, dice or a check: who acts, with what, and what its button will do.
//
// An act is by the person whom the card shows. That moves on by itself (turns.js), unless the GM
// has chosen someone or is correcting a refused act.
import { chosenWords, clearPickers } from "../fields/attack_words.js";
import { refillForm, typedValues } from "../fields/forms.js";
import { isWaiting, objectOf, onQueueChange, presses } from "../presses/queue.js";
import { clearRefusal, isOverdue, onQueueChangeOrTick, restoreToForm } from "../presses/tray.js";
import { ask, debouncedForTyping } from "../shared/net.js";
import { board, inScene, onBoardShown } from "./board.js";
import { questionOf } from "./questions.js";
import { forecast, nextOn } from "./turns.js";

const VERBS = { hit: "Hit", try: "Try", repair: "Repair" };
const NEXT_UP = "next"; // The person who is shown when only the server can tell who is next.
const MOST_CHARACTERS_TO_READ = 500; // A longer text is a paste, and so a hit.
const states = new WeakMap();
const unsettledKeys = new Set(); // The acts made on this page, until their outcome is dealt with.

function stateOf(form) {
  if (!states.has(form)) {
    states.set(form, {
      chosen: undefined, // The person whom the GM chose. It holds until that act is made.
      correction: undefined, // For a refused act that is being mended: its `person` and `round`.
      begunFor: undefined, // The person who was shown when the GM began to type in the box.
      lastShown: undefined, // The person who was shown at the last update.
      takenUp: undefined, // The forecast's `takenUp` at the last update.
      intent: undefined, // The server's reading of the text, and the `path` that asked for it.
      askSoon: debouncedForTyping(() => askForIntent(form), 100),
    });
  }
  return states.get(form);
}

const actForms = () => [...document.querySelectorAll("form.act")];
const objectIdOf = (form) => Number(form.closest(".card").dataset.object);
/** Each text that `objectOf` may give for a form's acts. A preview has some only once it is kept. */
const objectNamesOf = (form) => form.dataset.becomes?.split(" ") ?? [String(objectIdOf(form))];
const peopleOf = (form) => [...form.querySelectorAll("[name=by]")];
export const shownPerson = (form) => form.querySelector("[name=by]:checked");
const idOf = (person) => Number(person.value) || undefined;
const entryOf = (form) => form.querySelector(".own:not([hidden]) :checked");
const isBare = (text) => /^\d*$/.test(text);
const setText = (element, text) => element.textContent === text || element.replaceChildren(text);

/** The person whom a form must show in place of the next up, if there is one and they are listed. */
function fixedPersonOf(form) {
  const { correction, chosen, begunFor } = stateOf(form);
  const value = chosen ?? correction?.person ?? begunFor;
  return peopleOf(form).find((each) => each.value === value);
}

/** Who acts and with what, as the server takes it. Someone only shown gives way to one named. */
function whoActs(form) {
  const person = shownPerson(form);
  const using = entryOf(form)?.value;
  if (person.value === NEXT_UP) return { otherwise: NEXT_UP };
  const isChosen = using || stateOf(form).chosen === person.value;
  return isChosen ? { by: idOf(person), using } : { otherwise: idOf(person) };
}

function intentPath(form) {
  const text = form.elements.text.value.trim();
  if (isBare(text) || text.length > MOST_CHARACTERS_TO_READ) return undefined;
  const known = Object.entries(whoActs(form)).filter(([, value]) => value && value !== NEXT_UP);
  const values = [["text", text], ...known, ...questionOf(form.closest(".card"))];
  return inScene(`/parts/objects/${objectIdOf(form)}/intent`, values);
}

async function askForIntent(form) {
  const path = form.isConnected && intentPath(form);
  if (!path) return;
  const isWanted = () => form.isConnected && intentPath(form) === path;
  const read = async () => (await ask(path, { isWanted })).json();
  const intent = await read().catch(() => ({}));
  if (!isWanted()) return;
  stateOf(form).intent = { path, ...intent };
  showButtons(form);
}

/** What the box's text would do: its `kind`, and the `id` and `name` of who acts, where known. */
function intentOf(form) {
  const path = intentPath(form);
  if (path) return stateOf(form).intent?.path === path ? stateOf(form).intent : undefined;
  const person = shownPerson(form);
  const inHand = stateOf(form).takenUp?.[person.value] ?? person.dataset.kind;
  const kind = entryOf(form)?.dataset.kind ?? inHand;
  return { kind, id: idOf(person), name: person.dataset.name };
}

function showButtons(form) {
  const person = shownPerson(form);
  const roll = form.querySelector("[data-roll]");
  roll.ariaDisabled = String(!person.value);
  roll.ariaLabel = person.value ? `Roll for ${person.dataset.name}` : "Roll";
  const intent = intentOf(form);
  if (!intent) return stateOf(form).askSoon();
  setText(form.querySelector(".verb"), VERBS[intent.kind] ?? "Send");
  setText(form.querySelector(".whom"), intent.name ? `for ${intent.name}` : "");
}

/** Scrolls a row of people sideways, and never the page, to show one of them. */
function scrollRowTo(label) {
  const [own, row] = [label, label.parentElement].map((each) => each.getBoundingClientRect());
  label.parentElement.scrollLeft += Math.min(
    own.left - row.left,
    Math.max(0, own.right - row.right),
  );
}

function showPerson(form, moment) {
  const { turns } = moment;
  const next = turns ? nextOn(objectNamesOf(form), "through" in form.dataset, moment) : NEXT_UP;
  const people = peopleOf(form);
  const nextUp = [next, NEXT_UP].map((value) => people.find((each) => each.value === value));
  const person = fixedPersonOf(form) ?? nextUp[0] ?? nextUp[1];
  person.checked = true;
  if (stateOf(form).lastShown !== person.value) scrollRowTo(person.parentElement);
  stateOf(form).lastShown = person.value;
  for (const each of people) {
    const left = turns?.find((turn) => turn.id === idOf(each))?.left;
    each.parentElement.classList.toggle("spent", left === 0);
  }
  for (const tap of form.querySelectorAll(".own")) {
    tap.hidden = tap.dataset.of !== person.value;
    if (tap.hidden) tap.control.checked = false;
  }
}

/** The server gives each button a title if it has a change to act on. So may `unshownPresses`. */
function enableUndoAndRedo(unshownPresses) {
  const [undo, redo] = document.querySelectorAll(".steps button");
  if (!undo) return;
  const hasUndo = unshownPresses.some((each) => each.action === "undo");
  undo.ariaDisabled = String(!undo.title && !unshownPresses.length);
  redo.ariaDisabled = String(!redo.title && !hasUndo);
}

/** Updates each card's person and buttons, and Undo and Redo, counting the presses not yet shown. */
export function showTurns() {
  if (!board()) return;
  const { takenUp, ahead, ...moment } = forecast();
  for (const form of actForms()) {
    stateOf(form).takenUp = takenUp;
    showPerson(form, moment);
    showButtons(form);
  }
  enableUndoAndRedo(ahead);
}

/** Moves all that is entered in one card's form to another's. */
export function handOver(from, to) {
  refillForm(to, typedValues(from));
  stateOf(to).chosen = stateOf(from).chosen;
  showLetters(to, from.elements.text.inputMode === "text");
  showTurns();
}

/**
 * Shows beside each box how many of its acts are unsent, since a phone's keyboard may cover the
 * tray. It also says if the act being corrected belongs to an earlier round.
 */
function showUnsentCounts() {
  if (!board()) return;
  const late = presses().filter((each) => isOverdue(each) && each.scene === board().dataset.scene);
  for (const form of actForms()) {
    const isOwn = (each) => each.action === "turn" && objectNamesOf(form).includes(objectOf(each));
    const count = late.filter(isOwn).length;
    const round = stateOf(form).correction?.round;
    const notes = [round < forecast().round && "for an earlier round", count && `${count} unsent`];
    setText(form.querySelector(".unsent"), notes.filter(Boolean).join(", "));
  }
}

/** Whether text may name someone other than the person shown, and so be theirs. */
function mayNameAnother(text, form) {
  const wordsOf = (each) => each.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
  const others = peopleOf(form).filter((each) => idOf(each) && !each.checked);
  const entries = [...form.querySelectorAll(".own input")].map((each) => each.value);
  const names = [...others.map((each) => each.parentElement.textContent), ...entries];
  return names.flatMap(wordsOf).some((word) => wordsOf(text).includes(word));
}

/** Writes a card's choices into its press, and what turns.js needs to count it off. */
function prepareAct(press, form, isRoll) {
  const text = isRoll ? undefined : press.values.text;
  const [who, person, words] = [whoActs(form), shownPerson(form), chosenWords(form)];
  const intent = isRoll ? { id: idOf(person), name: person.dataset.name } : intentOf(form);
  const round = (isRoll ? undefined : stateOf(form).correction?.round) ?? press.values.round;
  press.values = { name: press.values.name, text, ...who, words, round };
  press.person = person.value;
  press.actor = intent ? intent.id : idOf(person);
  press.takesUp = entryOf(form)?.dataset.kind;
  press.usesOneSwing = !isRoll && (intent?.kind ?? "hit") === "hit";
  const mayBeAnothers = !intent?.kind && !isRoll && !who.by && mayNameAnother(text, form);
  press.isUnforeseeable = Boolean(who.using) || person.value === NEXT_UP || mayBeAnothers;
  const verb = isRoll ? "Roll" : (VERBS[intent?.kind] ?? "Hit");
  const by = mayBeAnothers ? "" : (intent?.name ?? person.dataset.name);
  const details = [
    `${verb} ${text?.slice(0, 200) ?? ""}`.trim(),
    who.using,
    words,
    by && `by ${by}`,
  ];
  press.label = `${form.closest(".card").dataset.about}: ${details.filter(Boolean).join(", ")}`;
}

document.addEventListener("press-preparing", ({ target, detail: press }) => {
  if (!board()) return;
  const { base, round } = forecast();
  press.base = base; // While this press waits, `forecast` counts from here.
  if (press.action === "turn" || press.action === "hit") press.values.round = round;
  if (press.action === "turn") prepareAct(press, target.closest("form"), !target.elements);
});

// A total that is being typed stays with its person whatever another device does. The GM's own
// presses, such as Next round, move the turn on as usual.
document.addEventListener("press-preparing", () => {
  for (const form of actForms()) stateOf(form).begunFor = undefined;
});

// Once an act is queued, its form is made ready for the next one.
document.addEventListener("press-queued", ({ target, detail: press }) => {
  if (press.action !== "turn") return;
  const form = target.closest("form");
  if (target === form) {
    form.elements.text.value = "";
    stateOf(form).correction = undefined;
    unsettledKeys.add(press.key);
  }
  stateOf(form).chosen = undefined;
  for (const entry of form.querySelectorAll("[name=using]")) entry.checked = false;
  clearPickers(form);
  showTurns();
});

// An empty box sends nothing, so that Enter or Hit pressed twice can never roll for someone.
document.addEventListener(
  "submit",
  (event) => {
    if (!event.target.matches(".act") || event.target.elements.text.value.trim()) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    event.target.elements.text.focus();
  },
  true,
);

/**
 * Puts a refused act back in its box. If the GM has begun or sent anything since, it stays in the
 * tray instead. The box may be on a card that has only just appeared.
 */
function restoreRefusedActs() {
  const all = presses();
  for (const key of unsettledKeys) {
    const press = all.find((each) => each.key === key);
    const isMendable = press?.state === "failed" && press.form;
    const form = isMendable && document.querySelector(press.form);
    if ((press && isWaiting(press)) || (isMendable && !form)) continue;
    unsettledKeys.delete(key);
    if (!form?.offsetParent || press !== all.at(-1)) continue;
    const isUntouched = !Object.keys(typedValues(form)).length && !stateOf(form).chosen;
    if (isUntouched) restoreToForm(press);
  }
}

// A refused act that is back in its form keeps its person and its round.
document.addEventListener("refusal-shown", ({ target: form, detail: press }) => {
  if (press.action !== "turn") return;
  const { by, otherwise, round } = press.values;
  const wasChosen = by !== undefined || otherwise === undefined;
  stateOf(form).chosen = wasChosen && press.person ? press.person : undefined;
  stateOf(form).correction = { person: otherwise === NEXT_UP ? undefined : press.person, round };
  // The text may come back just as the GM types the next. Selecting it lets typing replace it.
  form.elements.text.setSelectionRange(0, form.elements.text.value.length);
  showTurns();
});

/** Ends a correction, since what comes next is a new act in the present round. */
function endCorrection(form) {
  Object.assign(stateOf(form), { correction: undefined, begunFor: undefined });
  showTurns();
  showUnsentCounts();
}

document.addEventListener("beforeinput", ({ target }) => {
  if (!target.matches(".act [name=text]")) return;
  const isAllSelected = target.selectionStart === 0 && target.selectionEnd === target.value.length;
  if (isAllSelected && stateOf(target.form).correction) endCorrection(target.form);
});

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form.act");
  if (!form) return;
  if (target.name === "text" && !target.value) {
    clearRefusal(form);
    endCorrection(form);
  }
  if (target.name === "text") {
    const { value } = shownPerson(form);
    stateOf(form).begunFor = target.value && value !== NEXT_UP ? value : undefined;
  }
  if (target.name === "by") stateOf(form).chosen = target.value;
  if (target.name === "using") {
    for (const each of form.querySelectorAll("[name=using]")) each.checked &&= each === target;
    stateOf(form).chosen = shownPerson(form).value;
  }
  showTurns();
});

/** Has a phone show its letters for a form's box, or its digits. */
function showLetters(form, hasLetters) {
  form.elements.text.inputMode = hasLetters ? "text" : "numeric";
  form.querySelector("[data-letters]").ariaPressed = String(hasLetters);
}

let boxInUse; // The box that had the cursor when the present tap began.

// A tap beside the box leaves the cursor in it, so that a phone's keyboard stays up.
document.addEventListener("mousedown", (event) => {
  const box = document.activeElement;
  const isBeside = event.target.closest(".act :is(button, .person, .tap), #next, .steps");
  boxInUse = isBeside && box.matches(".act [name=text]") ? box : undefined;
  if (boxInUse) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const form = target.closest("form.act");
  if (!form) return;
  const { text } = form.elements;
  // Tapping the person who is only shown chooses them, and sends no "input".
  if (target.name === "by") stateOf(form).chosen = target.value;
  if (target.matches(":is(.person, .tap) input")) boxInUse?.focus({ preventScroll: true });
  if (target.matches("[data-letters]")) {
    showLetters(form, text.inputMode !== "text");
    text.blur(); // A phone changes its keyboard only when the box takes the focus.
    text.focus({ preventScroll: true });
  }
  const correction = target.closest("[data-correction]")?.dataset.correction;
  if (correction) {
    text.value = correction;
    text.focus({ preventScroll: true });
    form.requestSubmit();
  }
});

for (const listen of [onQueueChange, onBoardShown]) {
  listen(showTurns);
  listen(restoreRefusedActs);
}
onQueueChangeOrTick(showUnsentCounts);
