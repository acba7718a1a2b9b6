// Whose hit it is, in which round, and with which attack words. It is by whoever its form shows.

import { clearPickers, fillPickers, showChosen, wordsOf } from "../fields/attack_words.js";
import { onQueueChange, presses } from "../presses/queue.js";
import { clearRefusal, isLate, onTick, putBack } from "../presses/tray.js";
import { dialog } from "../shared/messages.js";
import { forecast, nextOn } from "./turns.js";

const NEXT_UP = "next"; // The choice that leaves it to the server, when the hit is sent.
const picks = new WeakMap(); // The GM's own choice in a form's By, until that swing is made.
const mends = new Map(); // The attacker and round of the refused swing that a form is correcting.
const carried = new Set(); // The cards' words that the open dialog has taken up.

const formOf = (source) => source.closest(".card")?.querySelector(".strike") ?? source;
const boxOf = (form) => form.elements.attack ?? form.elements.way;
const isSwing = ({ action }) => action === "hit" || action === "try";
// A Roll of a way in or a repair leaves a card's attack words for its next real swing.
const isAttack = (source, { action }) => action === "hit" && !source.matches("[data-unarmed]");

/** The attacker that a By is held on, in place of whoever is next. */
function heldOn(by) {
  const mend = mends.get(by.form);
  const id = mend ? mend.by : picks.get(by);
  return [...by.options].some((each) => each.value === id) ? id : undefined;
}

// A choice in By is an attacker's id, and then any entry of theirs.
const idIn = (by) => Number.parseInt(by.value, 10) || undefined;

/** "14, ranged" with the maul is "14 maul, ranged". */
function withEntry(text, entry) {
  const [, total, rest] = text.match(/^([+-]?\d[\dd+-]*)?[ ,]*(.*)$/i);
  const isNamed = rest.toLowerCase().startsWith(entry.toLowerCase());
  const more = rest && !rest.startsWith("+") ? `, ${rest}` : ` ${rest}`;
  return isNamed ? text : `${total ?? ""} ${entry}${more}`.trim();
}

/** A box that was erased and is still empty in another round is correcting nothing. */
function dropAbandonedMends(round) {
  for (const [form, mend] of mends) {
    const isAbandoned = "erasedIn" in mend && mend.erasedIn !== round && !boxOf(form).value;
    if (isAbandoned || !form.isConnected) mends.delete(form);
  }
}

export function showTurns() {
  const { turns, ahead, round } = forecast();
  dropAbandonedMends(round);
  for (const by of document.querySelectorAll("select[data-next-on]")) {
    const id = heldOn(by) ?? (turns ? nextOn(by.dataset, turns) : NEXT_UP);
    if (by.value !== id) by.value = id;
    by.classList.toggle("picked", heldOn(by) !== undefined);
  }
  for (const button of document.querySelectorAll("[data-roll]")) {
    const left = turns?.find((each) => each.id === Number(button.dataset.roll))?.left;
    button.classList.toggle("spent", left === 0);
  }
  // Each has as its title the change that it would act on, if the server knows of one.
  const [undo, redo] = document.querySelectorAll(".steps button");
  undo.ariaDisabled = String(!undo.title && !ahead.length);
  redo.ariaDisabled = String(!redo.title && !ahead.some((each) => each.action === "undo"));
}

// The clock counts rounds only in a short scene. A long one goes by the hour.
const earlierRound = (round) =>
  document.querySelector(".round.hour") ? "for an earlier round" : `for round ${round}`;

// A phone's keyboard may cover the list of what is unsent, so the box counts its own.
function showUnsent() {
  const late = presses().filter((each) => isLate(each) && each.page === location.pathname);
  for (const place of document.querySelectorAll(".strike .unsent")) {
    const form = place.closest("form");
    const count = late.filter((each) => each.form === `#${form.id}`).length;
    const round = mends.get(form)?.round;
    const isOver = round && round < forecast().round;
    const text = [isOver && earlierRound(round), count && `${count} unsent`]
      .filter(Boolean)
      .join(", ");
    if (place.textContent !== text) place.textContent = text;
  }
}

/** One shot takes up the words that are ticked on the card of an object that it is aimed at. */
function carryWords(form, id) {
  const [from, to] = [document.querySelector(`#hit-${id} .phrase`), form.querySelector(".phrase")];
  if (!from || !wordsOf(from)) return;
  fillPickers(to.querySelector("[data-fill]"));
  const pickers = to.querySelectorAll("[data-form]");
  from.querySelectorAll("[data-form]").forEach(({ type, checked, value }, index) => {
    if (type === "checkbox") pickers[index].checked ||= checked;
    else pickers[index].value ||= value;
  });
  showChosen(to);
  carried.add(from);
}

dialog.addEventListener("opened", () => {
  const by = dialog.querySelector("[data-next-on]");
  carried.clear();
  if (by) carryWords(by.form, by.dataset.nextOn);
});

document.addEventListener("pressing", ({ target, detail: press }) => {
  const { base, round } = forecast();
  press.base = base;
  if (!isSwing(press)) return;
  press.values.round = mends.get(target)?.round ?? round;
  if (!isAttack(target, press)) return;
  const form = formOf(target);
  const { attack, by } = form.elements;
  const words = wordsOf(attack.closest(".phrase"));
  press.values.words = words;
  if (target.matches(".rolls button")) press.label += ` for ${target.dataset.member}`;
  if (words) press.label += `, ${words}`;
  press.isRoll = target !== form;
  if (press.isRoll) return;
  const { entry } = by.selectedOptions[0].dataset;
  if (entry) press.values.attack = withEntry(press.values.attack ?? "", entry);
  press.values.by = idIn(by);
  press.choice = entry && by.value;
  if (by.value) press.label += `, by ${by.selectedOptions[0].text}`;
  if (by.value === NEXT_UP) {
    const query = press.values.round ? `?round=${press.values.round}` : "";
    press.valuesFrom = `/parts/scenes/${press.scene}/objects/${by.dataset.nextOn}/next-up${query}`;
  }
});

document.addEventListener("pressed", ({ target, detail: press }) => {
  mends.delete(target);
  if (!isAttack(target, press)) return;
  const form = formOf(target);
  const { attack, by } = form.elements;
  if (form.matches(".strike")) {
    if (target === form) attack.value = "";
    if (target === form || idIn(by) === Number(target.dataset.roll)) picks.delete(by);
    clearPickers(attack.closest(".phrase"));
  } else {
    carried.forEach(clearPickers);
    carried.clear();
  }
  showTurns();
});

// A refused total goes back in its box, unless the GM has moved on: then it waits in the list.
document.addEventListener("refused", ({ target, detail: press }) => {
  const { attack, by } = target.elements;
  const isUntouched = !attack.value && !picks.has(by) && !wordsOf(attack.closest(".phrase"));
  if (isUntouched && presses().at(-1).key === press.key) putBack(press);
});

document.addEventListener("mending", ({ target, detail: press }) => {
  if (!isSwing(press)) return;
  if (press.dialog) carried.clear(); // It has its own words back instead.
  const { by = "", round } = press.values;
  mends.set(target, { by: press.valuesFrom ? undefined : (press.choice ?? String(by)), round });
  // It may come back just as the GM types the next total, which must not be joined to it.
  const { attack } = target.elements;
  attack?.setSelectionRange(0, attack.value.length);
  showTurns();
});

// To erase a total or a check and type it again is to correct it. To leave the box empty is to give it up.
document.addEventListener("focusout", ({ target, relatedTarget }) => {
  const form = target.closest(".strike, .check");
  if (!form || boxOf(form).value || form.contains(relatedTarget)) return;
  if (mends.delete(form)) showTurns();
});

document.addEventListener(
  "input",
  ({ target }) => {
    if (target.matches(".strike [name=attack]") && !target.value) clearRefusal(target.form);
    if (mends.has(target.form) && target === boxOf(target.form) && !target.value) {
      mends.get(target.form).erasedIn = forecast().round;
    }
    if (target.matches("[name=also]:checked")) carryWords(target.form, target.value);
    if (!target.matches("[data-next-on]")) return;
    mends.delete(target.form);
    if (target.value === NEXT_UP) picks.delete(target);
    else picks.set(target, target.value);
    showTurns();
  },
  true,
);

onQueueChange(showTurns);
onTick(showUnsent);
showTurns();
