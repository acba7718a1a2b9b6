// Adds to a hit's press who made it, in which round, and with which attack words.
//
// A hit is by whoever its form's By shows. By (`by` below) is a <select> that moves on to the next
// attacker by itself (turns.js), unless the GM has chosen someone or is correcting a refused hit.

import { chosenWords, clearPickers, fillPickers, showChosenWords } from "../fields/attack_words.js";
import { onQueueChange, presses } from "../presses/queue.js";
import { clearRefusal, isOverdue, onQueueChangeOrTick, restoreToForm } from "../presses/tray.js";
import { dialog } from "../shared/messages.js";
import { forecast, nextOn } from "./turns.js";

// By's value when the page cannot tell who is next. The server is asked when the hit is sent.
const NEXT_UP = "next";
// For each By, the value that the GM chose. It holds until that swing is made.
const chosenAttackers = new WeakMap();
// For each form that is correcting a refused swing: that swing's `by` and `round`, which the
// correction keeps, and `isChosen`, which says whether the GM chose that attacker.
const corrections = new Map();
// The cards' `.phrase` elements whose words were copied into the open dialog. They are cleared
// when the dialog's hit is sent.
const carriedPhrases = new Set();

const hitFormOf = (source) => source.closest(".card")?.querySelector(".strike") ?? source;
const totalFieldOf = (form) => form.elements.attack ?? form.elements.way;
const isSwing = ({ action }) => action === "hit" || action === "try";

/**
 * Whether a press uses attack words. A Roll button for a way in or a repair also posts a "hit", but
 * it leaves the card's words for the next attack.
 */
const isAttack = (source, { action }) => action === "hit" && !source.matches("[data-unarmed]");

/** The value that a By must show instead of the next attacker, if there is one and it is listed. */
function fixedChoiceOf(by) {
  const correction = corrections.get(by.form);
  const id = correction ? correction.by : chosenAttackers.get(by);
  return [...by.options].some((each) => each.value === id) ? id : undefined;
}

/**
 * By's value is an attacker's id, which may be followed by one of their party entries: "3 maul".
 */
const attackerIdIn = (by) => Number.parseInt(by.value, 10) || undefined;

/** Names a party entry in a typed total: "14, ranged" with the maul becomes "14 maul, ranged". */
function withEntry(text, entry) {
  const [, total, rest] = text.match(/^([+-]?\d[\dd+-]*)?[ ,]*(.*)$/i);
  const isNamed = rest.toLowerCase().startsWith(entry.toLowerCase());
  const more = rest && !rest.startsWith("+") ? `, ${rest}` : ` ${rest}`;
  return isNamed ? text : `${total ?? ""} ${entry}${more}`.trim();
}

/** Whether the GM chose the attacker that a By shows, for this hit or the one being corrected. */
function isChosen(by) {
  return fixedChoiceOf(by) !== undefined && (corrections.get(by.form)?.isChosen ?? true);
}

/** Updates every By, the Roll buttons, and Undo and Redo, counting the presses not yet shown. */
export function showTurns() {
  const { base, turns, ahead } = forecast();
  for (const form of corrections.keys()) if (!form.isConnected) corrections.delete(form);
  for (const by of document.querySelectorAll("select[data-next-on]")) {
    // A card that has appeared since the first waiting press is not in the forecast.
    const isForecast = turns && base.objects?.includes(Number(by.dataset.nextOn));
    const id = fixedChoiceOf(by) ?? (isForecast ? nextOn(by.dataset, turns) : NEXT_UP);
    if (by.value !== id) by.value = id;
    by.classList.toggle("picked", fixedChoiceOf(by) !== undefined);
  }
  for (const button of document.querySelectorAll("[data-roll]")) {
    const left = turns?.find((each) => each.id === Number(button.dataset.roll))?.left;
    button.classList.toggle("spent", left === 0);
  }
  enableUndoAndRedo(ahead);
}

/** The server gives each button a title if it has a change to act on. So may `unshownPresses`. */
function enableUndoAndRedo(unshownPresses) {
  const [undo, redo] = document.querySelectorAll(".steps button");
  const hasUndo = unshownPresses.some((each) => each.action === "undo");
  undo.ariaDisabled = String(!undo.title && !unshownPresses.length);
  redo.ariaDisabled = String(!redo.title && !hasUndo);
}

/**
 * Words a past round. A long scene's clock shows the time of day, so a number would mean nothing.
 */
const earlierRound = (round) =>
  document.querySelector(".round.hour") ? "for an earlier round" : `for round ${round}`;

/**
 * Shows beside each total how many of its hits are unsent, since a phone's keyboard may cover the
 * tray. It also says if the hit being corrected belongs to an earlier round.
 */
function showUnsentCounts() {
  const late = presses().filter((each) => isOverdue(each) && each.page === location.pathname);
  for (const place of document.querySelectorAll(".strike .unsent")) {
    const form = place.closest("form");
    const count = late.filter((each) => each.form === `#${form.id}`).length;
    const round = corrections.get(form)?.round;
    const isOver = round && round < forecast().round;
    const text = [isOver && earlierRound(round), count && `${count} unsent`]
      .filter(Boolean)
      .join(", ");
    if (place.textContent !== text) place.textContent = text;
  }
}

/**
 * Copies the attack words picked on object `id`'s card into the "One shot at several objects" form.
 */
function copyCardWords(form, id) {
  const [from, to] = [document.querySelector(`#hit-${id} .phrase`), form.querySelector(".phrase")];
  if (!from || !chosenWords(from)) return;
  fillPickers(to.querySelector("[data-picker-template]"));
  const pickers = to.querySelectorAll("[data-word-pattern]");
  from.querySelectorAll("[data-word-pattern]").forEach(({ type, checked, value }, index) => {
    if (type === "checkbox") pickers[index].checked ||= checked;
    else pickers[index].value ||= value;
  });
  showChosenWords(to);
  carriedPhrases.add(from);
}

dialog.addEventListener("dialog-opened", () => {
  const by = dialog.querySelector("[data-next-on]");
  carriedPhrases.clear();
  if (by) copyCardWords(by.form, by.dataset.nextOn);
});

/** Whether By only shows who is next up, and the text has the first word of another's name. */
function mayNameAnother(text, by) {
  if (!attackerIdIn(by) || isChosen(by)) return false;
  const wordsOf = (each) => each.toLowerCase().match(/\p{L}{2,}/gu) ?? [];
  const others = [...by.options].filter(
    (each) => attackerIdIn(each) && attackerIdIn(each) !== attackerIdIn(by),
  );
  return others.some((each) => wordsOf(text).includes(wordsOf(each.text)[0]));
}

/** Adds to a typed hit the attacker that By shows, and the party entry if By names one. */
function addAttacker(press, by) {
  const [option] = by.selectedOptions;
  const { entry } = option.dataset;
  if (entry) press.values.attack = withEntry(press.values.attack ?? "", entry);
  const isLeftToServer = by.value === NEXT_UP || mayNameAnother(press.values.attack ?? "", by);
  press.values.by = isLeftToServer ? undefined : attackerIdIn(by);
  press.isChosen = isChosen(by);
  press.choice = entry && by.value; // So that By can show the same entry if the hit is refused.
  if (by.value === NEXT_UP || press.values.by) press.label += `, by ${option.text}`;
  if (isLeftToServer) {
    // The text goes too, since a hit that names an attacker is theirs. A longer one is a paste.
    const query = new URLSearchParams({ attack: (press.values.attack ?? "").slice(0, 500) });
    if (press.values.round) query.set("round", press.values.round);
    press.valuesFrom = `/parts/scenes/${press.scene}/objects/${by.dataset.nextOn}/next-up?${query}`;
  }
}

document.addEventListener("press-preparing", ({ target, detail: press }) => {
  const { base, round } = forecast();
  press.base = base; // While this press waits, `forecast` counts from here.
  if (!isSwing(press)) return;
  press.values.round = corrections.get(target)?.round ?? round;
  if (!isAttack(target, press)) return;
  const form = hitFormOf(target);
  const { attack, by } = form.elements;
  const words = chosenWords(attack.closest(".phrase"));
  press.values.words = words;
  if (target.matches(".rolls button")) press.label += ` for ${target.dataset.member}`;
  if (words) press.label += `, ${words}`;
  press.isRoll = target !== form; // A Roll button names its attacker in its own markup.
  if (!press.isRoll) addAttacker(press, by);
});

// Once a hit is queued, its form is made ready for the next one.
document.addEventListener("press-queued", ({ target, detail: press }) => {
  corrections.delete(target);
  if (!isAttack(target, press)) return;
  const form = hitFormOf(target);
  const { attack, by } = form.elements;
  if (form.matches(".strike")) {
    const wasTyped = target === form;
    if (wasTyped) attack.value = "";
    if (wasTyped || attackerIdIn(by) === Number(target.dataset.roll)) chosenAttackers.delete(by);
    clearPickers(attack.closest(".phrase"));
  } else {
    carriedPhrases.forEach(clearPickers);
    carriedPhrases.clear();
  }
  showTurns();
});

// A refused total goes back in its field. If the GM has begun or sent anything since, it stays in
// the tray instead.
document.addEventListener("press-refused", ({ target, detail: press }) => {
  const { attack, by } = target.elements;
  const isUntouched =
    !attack.value && !chosenAttackers.has(by) && !chosenWords(attack.closest(".phrase"));
  if (isUntouched && presses().at(-1).key === press.key) restoreToForm(press);
});

// A refused swing that is back in its form keeps its attacker and its round.
document.addEventListener("refusal-shown", ({ target, detail: press }) => {
  if (!isSwing(press)) return;
  // A refused dialog is refilled with the words that it sent, so none are now taken from a card.
  if (press.dialog) carriedPhrases.clear();
  const { by = "", round } = press.values;
  const wasLeftToServer = Boolean(press.valuesFrom);
  const choice = wasLeftToServer ? undefined : (press.choice ?? String(by));
  corrections.set(target, { by: choice, round, isChosen: Boolean(press.isChosen) });
  // The total may come back just as the GM types the next. Selecting it lets typing replace it.
  const { attack } = target.elements;
  attack?.setSelectionRange(0, attack.value.length);
  showTurns();
});

/**
 * Ends the correction of a total or check that is emptied or typed over, since what comes next is
 * a new swing in the present round. An attacker whom the GM chose stays chosen.
 */
function releaseCorrection(field) {
  const { form } = field;
  const correction = corrections.get(form);
  if (!correction || field !== totalFieldOf(form)) return;
  corrections.delete(form);
  if (correction.isChosen && form.elements.by) chosenAttackers.set(form.elements.by, correction.by);
  showTurns();
  showUnsentCounts();
}

document.addEventListener("beforeinput", ({ target }) => {
  const isAllSelected = target.selectionStart === 0 && target.selectionEnd === target.value.length;
  if (isAllSelected) releaseCorrection(target);
});

/** An emptied total takes its error away, and is no longer a correction. */
function noteEmptied(field) {
  if (field.matches(".strike [name=attack]")) clearRefusal(field.form);
  releaseCorrection(field);
}

/** The GM has chosen in a By, which also ends any correction in its form. */
function noteChosenAttacker(by) {
  corrections.delete(by.form);
  if (by.value === NEXT_UP) chosenAttackers.delete(by);
  else chosenAttackers.set(by, by.value);
  showTurns();
}

function onInput({ target }) {
  if (!target.value) noteEmptied(target);
  if (target.matches("[name=also]:checked")) copyCardWords(target.form, target.value);
  if (target.matches("[data-next-on]")) noteChosenAttacker(target);
}

document.addEventListener("input", onInput, true);
onQueueChange(showTurns);
onQueueChangeOrTick(showUnsentCounts);
showTurns();
