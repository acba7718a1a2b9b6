// Whose hit it is, and which attack words go with it. A hit is by whoever its form shows.
import { clearPickers, wordsOf } from "./phrases.js";
import { onQueueChange, presses } from "./queue.js";
import { clearRefusal, isLate, onTick, putBack } from "./tray.js";
import { forecast, nextOn } from "./turns.js";

const NEXT_UP = "next"; // The choice that leaves it to the server, when the hit is sent.
const picks = new WeakMap(); // The GM's own choice in a form's By, until that swing is made.

const formOf = (source) => source.closest(".card")?.querySelector(".strike") ?? source;

// A choice in By is an attacker's id, and then any entry of theirs.
const idIn = (by) => Number.parseInt(by.value, 10) || undefined;

/** "14, ranged" with the maul is "14 maul, ranged". */
function withEntry(text, entry) {
  const [, total, rest] = text.match(/^([+-]?\d[\dd+-]*)?[ ,]*(.*)$/i);
  const isNamed = rest.toLowerCase().startsWith(entry.toLowerCase());
  const more = rest && !rest.startsWith("+") ? `, ${rest}` : ` ${rest}`;
  return isNamed ? text : `${total ?? ""} ${entry}${more}`.trim();
}

export function showTurns() {
  const { turns, ahead } = forecast();
  for (const by of document.querySelectorAll("select[data-next-on]")) {
    if (![...by.options].some((each) => each.value === picks.get(by))) picks.delete(by);
    const id = picks.get(by) ?? (turns ? nextOn(by.dataset, turns) : NEXT_UP);
    if (by.value !== id) by.value = id;
    by.classList.toggle("picked", picks.has(by));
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

// A phone's keyboard may cover the list of what is unsent, so the box counts its own.
function showUnsent() {
  const late = presses().filter((each) => isLate(each) && each.page === location.pathname);
  for (const place of document.querySelectorAll(".strike .unsent")) {
    const count = late.filter((each) => each.form === `#${place.closest("form").id}`).length;
    const text = count ? `${count} unsent` : "";
    if (place.textContent !== text) place.textContent = text;
  }
}

document.addEventListener("pressing", ({ target, detail: press }) => {
  press.base = forecast().base;
  if (press.action !== "hit") return;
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
    press.valuesFrom = `/parts/scenes/${press.scene}/objects/${by.dataset.nextOn}/next-up`;
  }
});

document.addEventListener("pressed", ({ target, detail: press }) => {
  const form = formOf(target);
  if (press.action !== "hit" || !form.matches(".strike")) return;
  const { attack, by } = form.elements;
  if (target === form) attack.value = "";
  if (target === form || idIn(by) === Number(target.dataset.roll)) picks.delete(by);
  clearPickers(attack.closest(".phrase"));
  showTurns();
});

// A refused total goes back in its box, unless the GM has moved on: then it waits in the list.
document.addEventListener("refused", ({ target, detail: press }) => {
  const { attack, by } = target.elements;
  const isUntouched = !attack.value && !picks.has(by) && !wordsOf(attack.closest(".phrase"));
  if (isUntouched && presses().at(-1).key === press.key) putBack(press);
});

document.addEventListener("putback", ({ target, detail: press }) => {
  const by = target.querySelector("[data-next-on]");
  const id = press.choice ?? String(press.values.by ?? "");
  if (!by) return;
  picks.delete(by);
  showTurns();
  if (by.value !== id && !press.valuesFrom) picks.set(by, id);
  showTurns();
});

document.addEventListener(
  "input",
  ({ target }) => {
    if (target.matches(".strike [name=attack]") && !target.value) clearRefusal(target.form);
    if (!target.matches("[data-next-on]")) return;
    if (target.value === NEXT_UP) picks.delete(target);
    else picks.set(target, target.value);
    showTurns();
  },
  true,
);

onQueueChange(showTurns);
onTick(showUnsent);
showTurns();
