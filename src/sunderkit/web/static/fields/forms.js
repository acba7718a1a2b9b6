// Reading a form, emptying it, and putting back what was typed in it.

import { fillPickers, showChosenWords } from "./attack_words.js";
import { readText } from "./boxes.js";
import { fieldText } from "./pasting.js";

function defaultOf(field) {
  if (!field.options) return field.defaultValue;
  return ([...field.options].find((each) => each.defaultSelected) ?? field.options[0])?.value;
}

/**
 * The JSON body that a form sends. An empty field is left out. The markup can change that:
 *
 * - `data-number` sends a field as a number, and checkboxes of one name as a list of numbers.
 * - `data-keep-empty` sends a field even if it is empty.
 * - `data-omit-unticked` leaves out a checkbox that would be false.
 * - The class `only-changes` on the form leaves out the fields that still have their first value.
 */
export function fieldValues(form) {
  const values = {};
  const onlyChanges = form.matches(".only-changes");
  for (const field of form.elements) {
    if (!field.name || field.type === "file" || isUnchosenRadio(field)) continue;
    if (isCheckbox(field)) addCheckbox(values, field);
    else if (isSent(field, onlyChanges)) values[field.name] = fieldValue(field);
  }
  return values;
}

function fieldValue(field) {
  return "number" in field.dataset && field.value ? Number(field.value) : fieldText(field).trim();
}

function isSent(field, onlyChanges) {
  const value = fieldValue(field);
  if (onlyChanges && String(value) === defaultOf(field)) return false;
  const isClearedSelect = onlyChanges && Boolean(field.options);
  return value !== "" || "keepEmpty" in field.dataset || isClearedSelect;
}

function addCheckbox(values, checkbox) {
  const { name, checked, dataset } = checkbox;
  if ("number" in dataset) {
    values[name] ??= [];
    if (checked) values[name].push(fieldValue(checkbox));
  } else if (checked || !("omitUnticked" in dataset)) {
    values[name] = checked;
  }
}

const isCheckbox = (field) => field.type === "checkbox";
const isUnchosenRadio = (field) => field.type === "radio" && !field.checked;

// The fields whose values are saved with a press, to be put back if it is refused. A box's pickers
// and found objects follow from its text, and a card's person is set by screen/acts.js, so they are not.
const TYPED_FIELDS =
  ":is(input, select, textarea):not([type=file], [data-picker], .room *, .person *)";
const typedFieldsOf = (form) => [...form.elements].filter((each) => each.matches(TYPED_FIELDS));
const keyOf = (field) =>
  `${field.name || field.dataset.wordPattern} ${isCheckbox(field) ? field.value : ""}`;

/** What the GM has entered, by field. */
export function typedValues(form) {
  const isEntered = (field) =>
    isCheckbox(field) ? field.checked : field.value !== defaultOf(field);
  const entered = typedFieldsOf(form).filter(isEntered);
  return Object.fromEntries(entered.map((field) => [keyOf(field), field.value]));
}

function refreshPickers(form) {
  if (form.matches(".phrase")) showChosenWords(form);
  form.querySelectorAll(".box").forEach(readText);
}

export function resetForm(form) {
  form.reset();
  refreshPickers(form);
}

/** Resets a form and enters `typed`, which is what `typedValues` gave for it earlier. */
export function refillForm(form, typed) {
  form.reset();
  form.querySelectorAll(".word-pickers").forEach(fillPickers);
  for (const field of typedFieldsOf(form).filter((each) => keyOf(each) in typed)) {
    if (isCheckbox(field)) field.checked = true;
    else field.value = typed[keyOf(field)];
  }
  refreshPickers(form);
}

function correctionButton({ text, meaning }) {
  const button = Object.assign(document.createElement("button"), { type: "button" });
  button.textContent = `${text} ${meaning}`.trim();
  button.dataset.correction = text;
  return button;
}

/**
 * Shows an error in a form, and marks the field whose text it quotes, or else the first field. An
 * empty message clears the error. On a card, what `mending` offers in its place are buttons.
 */
export function showError(form, message, mending) {
  const place = form.querySelector(".error[role=alert]");
  const hasButtons = mending && form.matches(".act");
  place.textContent = hasButtons ? mending.cause : message;
  if (hasButtons) place.append("\n", ...mending.offers.map(correctionButton));
  form.querySelector(".notices")?.replaceChildren();
  const typedIn = "input[name]:not([type=checkbox], [type=radio]), [data-found-text]";
  const fields = [...form.elements].filter((each) => each.matches(typedIn));
  for (const field of fields) field.removeAttribute("aria-invalid");
  if (!message) return;
  const blamed = fields.find((field) => field.value && message.includes(`"${field.value.trim()}"`));
  (blamed ?? fields[0])?.setAttribute("aria-invalid", "true");
  place.scrollIntoView({ block: "nearest" });
}
