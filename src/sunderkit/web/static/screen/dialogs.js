// The dialogs that the screen opens, and the two of them that need more than their markup.
import { chosenWords, clearPickers, copyWords } from "../fields/attack_words.js";
import { linkTo } from "../shared/addresses.js";
import { dialog, openDialog } from "../shared/messages.js";
import { shownPerson } from "./acts.js";
import { board, inScene } from "./board.js";
import { cardInUse, cardOf } from "./cards.js";
import { oddsFieldsOf, questionOf } from "./questions.js";

// The cards' forms whose words were copied into "One shot at several". They are cleared when that
// shot is sent.
const carriedForms = new Set();

document.addEventListener("click", ({ target }) => {
  const opener = board() && target.closest("[data-options]");
  if (!opener || opener.ariaDisabled === "true") return;
  const card = opener.closest(".card");
  const question = card ? [...questionOf(card), ...oddsFieldsOf(card)] : [];
  // A new attacker starts on the object that the GM is looking at.
  const inUse = opener.id === "new-attacker" && cardInUse();
  if (inUse) question.push(["on", inUse.dataset.object]);
  openDialog(inScene(opener.dataset.options, question));
});

// Sharing a card.

function showLink(field) {
  field.value = linkTo(field.dataset.link);
}

async function copyLink(button) {
  const field = button.parentElement.querySelector("[data-link]");
  field.select();
  // A page that came over plain HTTP has no `navigator.clipboard`.
  if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
  else document.execCommand("copy");
  button.textContent = "Copied";
}

dialog.addEventListener("click", ({ target }) => target.matches("[data-copy]") && copyLink(target));

// One shot at several objects.

const actFormOf = (id) => cardOf(id)?.querySelector(".act");

function carryWords(id, form) {
  const from = actFormOf(id);
  if (!from || !chosenWords(from)) return;
  copyWords(from, form);
  carriedForms.add(from);
}

/** Starts the shot with the words and the person that its card has. */
function prepareShot(form) {
  const { name: id } = JSON.parse(form.dataset.values);
  carryWords(id, form);
  const person = actFormOf(id) && shownPerson(actFormOf(id)).value;
  const option = [...(form.elements.by?.options ?? [])].find((each) => each.value === person);
  if (option) option.defaultSelected = true;
}

dialog.addEventListener("dialog-opened", () => {
  carriedForms.clear();
  dialog.querySelectorAll("[data-link]").forEach(showLink);
  dialog.querySelectorAll("form.several").forEach(prepareShot);
});

dialog.addEventListener("input", ({ target }) => {
  if (target.matches("[name=also]:checked")) carryWords(target.value, target.form);
});

// A refused shot is refilled with the words that it sent, so none are then taken from a card.
dialog.addEventListener("refusal-shown", () => carriedForms.clear());

dialog.addEventListener("press-preparing", ({ target, detail: press }) => {
  if (!target.matches(".several")) return;
  press.values.words = chosenWords(target);
  Object.assign(press, { actor: press.values.by, usesOneSwing: true });
});

dialog.addEventListener("press-queued", () => {
  carriedForms.forEach(clearPickers);
  carriedForms.clear();
});
