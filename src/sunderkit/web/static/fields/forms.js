// Reading a form, emptying it, and putting back what was typed in it.

import { fillPickers, showChosen } from "./attack_words.js";
import { readText } from "./boxes.js";
import { textIn } from "./pasting.js";

function defaultOf(field) {
  if (!field.options) return field.defaultValue;
  return ([...field.options].find((each) => each.defaultSelected) ?? field.options[0])?.value;
}

/** What the form sends. */
export function fieldValues(form) {
  const values = {};
  const onlyChanges = form.matches(".only-changes");
  for (const field of form.elements) {
    if (!field.name || field.type === "file") continue;
    const value = "id" in field.dataset && field.value ? Number(field.value) : textIn(field).trim();
    const isUnchanged = onlyChanges && String(value) === defaultOf(field);
    const keepsEmpty = "keepEmpty" in field.dataset || (onlyChanges && field.options);
    if (field.type === "checkbox" && "id" in field.dataset) {
      values[field.name] = [...(values[field.name] ?? []), ...(field.checked ? [value] : [])];
    } else if (field.type === "checkbox") {
      if (field.checked || !("omitUnticked" in field.dataset)) values[field.name] = field.checked;
    } else if (!isUnchanged && (value !== "" || keepsEmpty)) {
      values[field.name] = value;
    }
  }
  return values;
}

const isTick = (field) => field.type === "checkbox";
// A box's pickers only show what its text says, and a hit's By moves on by itself.
const FIELDS =
  ":is(input, select, textarea):not([type=file], [data-picker], [data-found], [data-next-on])";
const fieldsOf = (form) => [...form.querySelectorAll(FIELDS)];
const idOf = (field) => `${field.name || field.dataset.form} ${isTick(field) ? field.value : ""}`;

/** What the GM has entered, by field. */
export function typedIn(form) {
  const isEntered = (field) => (isTick(field) ? field.checked : field.value !== defaultOf(field));
  const entered = fieldsOf(form).filter(isEntered);
  return Object.fromEntries(entered.map((field) => [idOf(field), field.value]));
}

function showPhrases(form) {
  form.querySelectorAll(".phrase").forEach(showChosen);
  form.querySelectorAll(".box").forEach(readText);
}

export function empty(form) {
  form.reset();
  showPhrases(form);
}

export function fill(form, typed) {
  form.reset();
  form.querySelectorAll("[data-fill]").forEach(fillPickers);
  for (const field of fieldsOf(form).filter((each) => idOf(each) in typed)) {
    if (isTick(field)) field.checked = true;
    else field.value = typed[idOf(field)];
  }
  showPhrases(form);
}

/** An empty message clears the last one. */
export function showError(form, message) {
  const place = form.querySelector(".error[role=alert]");
  place.textContent = message;
  form.querySelector(".notices")?.replaceChildren();
  const fields = [...form.querySelectorAll("input[name]:not([type=checkbox])")];
  for (const field of fields) field.removeAttribute("aria-invalid");
  if (!message) return;
  const blamed = fields.find((field) => field.value && message.includes(`"${field.value.trim()}"`));
  (blamed ?? fields[0])?.setAttribute("aria-invalid", "true");
  place.scrollIntoView({ block: "nearest" });
}
