// A box is a text field for an object or an attack, with pickers and a preview (`box` in
// controls.html).
//
// The text is the only value: the pickers show what it says, and using one (a "pick") rewrites it.
// Only the server can read or rewrite the text, so a pick is "unwritten" until the server has
// answered, and stays so if the server refuses it.
//
// A box sends these events:
//
// - "box-edited", when its answer may no longer be true.
// - "box-asking", with the query that it is about to send, which a listener may add to.
// - "box-answering", with the HTML that it is about to show, `found`, and the `text` that it is for.
// - "box-answered", once it shows an answer.
// - "box-unanswered", when no answer has come, and the one that it showed was for another text.
// - "box-rewritten", when a pick has changed its text.
// - "match-chosen", when the GM has chosen one of its matches, or a correction (`isCorrection`).
import { showToast } from "../shared/messages.js";
import { parseHtml } from "../shared/morph.js";
import { ask, debouncedForTyping } from "../shared/net.js";
import { showStaleWarning, staleWarning, WAITING_FOR_ANSWER } from "../shared/stale.js";
import "./marks.js";
import { fieldText } from "./pasting.js";

const PAUSE_MS = 100;
const RETRY_MS = 1500;
const MOST_CHARACTERS_IN_URL = 2000;
const states = new WeakMap();
const heldForms = new Set(); // Forms that were submitted while a pick was waiting, to be sent after it.

// If a text field stands outside its box, the box has the field's id in `data-field`.
const textFieldOf = (box) =>
  box.querySelector("input[name]") ?? document.getElementById(box.dataset.field);
const boxOf = (element) =>
  element.closest?.(".box") ??
  [...document.querySelectorAll(".box[data-field]")].find((box) => textFieldOf(box) === element);
const send = (box, name, detail) =>
  box.dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
const pickersOf = (box) => [...box.querySelectorAll("[data-picker]")];
const boxesIn = (part) => [...part.querySelectorAll(".box")];

/** Whether a picker shows something that the text lacks, because it is unanswered or refused. */
export const hasUnwrittenPick = (box) => stateOf(box).picks.size > 0;

/** Whether the server has yet to answer a pick. */
const hasUnansweredPick = (box) => hasUnwrittenPick(box) && !stateOf(box).isCurrent;

/** Whether the box's preview is for the text that is now in it. */
export const isAnswered = (box) => stateOf(box).shownFor === textFieldOf(box).value;

/** Why figures from the box's last answer may not be for what it now shows, or "" if they are. */
export function whyOutOfDate(box) {
  if (hasUnansweredPick(box) || !isAnswered(box)) return WAITING_FOR_ANSWER;
  return hasUnwrittenPick(box) ? "Out of date: change the pick that was refused." : "";
}

function stateOf(box) {
  if (!states.has(box)) {
    states.set(box, {
      picks: new Map(), // The unwritten picks: each value by its picker's id.
      edits: 0, // Counts changes to the box, so that an answer to an older one is ignored.
      isCurrent: false, // Whether the server has answered since the latest change.
      answer: { pickers: {}, atFault: [] }, // What each picker shows, and which caused an error.
      typingIn: undefined, // The picker that the GM is typing in, which must not be overwritten.
      beforeTyping: undefined, // The text and the pace when the text field took the focus.
      askSoon: debouncedForTyping(() => readOnServer(box), PAUSE_MS),
      shownFor: "", // The text that the figures, matches or error on the page are for.
      warning: staleWarning(
        () => (box.isConnected && isStale(box) ? WAITING_FOR_ANSWER : ""),
        (why) => showWarning(box, why),
      ),
    });
  }
  return states.get(box);
}

function isStale(box) {
  const isShowing = box.querySelector(".found :is(.preview, .matches, .room, .error)");
  return hasUnansweredPick(box) || (isShowing && !isAnswered(box));
}

/**
 * Shows or removes the "Out of date" warning in `.glance`, the part that stays in view on
 * scrolling.
 */
function showWarning(box, why) {
  if (why && !box.querySelector(".glance")) {
    const glance = Object.assign(document.createElement("div"), { className: "glance" });
    box.querySelector(".found").prepend(glance);
  }
  const glance = box.querySelector(".glance");
  if (glance) showStaleWarning(glance, why);
  box.querySelector(".glance:empty")?.remove();
}

function noteAnswered(box) {
  stateOf(box).shownFor = textFieldOf(box).value;
  stateOf(box).warning.refresh();
  send(box, "box-answered");
}

function noteEdit(box) {
  const state = stateOf(box);
  state.edits += 1;
  state.isCurrent = false;
  box.querySelector(".pickers").ariaBusy = "true";
  state.warning.edited();
  state.askSoon();
  send(box, "box-edited");
}

/** Drops any unwritten picks, and has the server read the box's text afresh. */
export function readText(box) {
  stateOf(box).picks.clear();
  stateOf(box).typingIn = undefined;
  noteEdit(box);
}

/** Has the server read the box again, as when what it shows of the scene may have changed. */
export const readAgain = noteEdit;

/** Takes away a box's answer, which was for another text, scene or game. */
export function forgetAnswer(box) {
  stateOf(box).shownFor = undefined;
  box.querySelector(".found").replaceChildren();
}

/** Enters text in a box as if the GM had typed it. */
export function setText(box, text) {
  textFieldOf(box).value = text;
  textFieldOf(box).dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * Sends the box's text and unwritten picks. A long paste does not fit in a URL, so it is posted.
 */
function requestReading(box, isWanted) {
  const { rules, kind, attacker } = box.dataset;
  const query = new URLSearchParams({ rules, box: kind });
  const typed = fieldText(textFieldOf(box));
  const scene = document.querySelector("#board")?.dataset.scene;
  if (scene) query.set("scene", scene);
  if (attacker) query.set("attacker", attacker);
  send(box, "box-asking", query);
  for (const [id, value] of stateOf(box).picks) query.append("pick", `${id}=${value}`);
  if (typed.length <= MOST_CHARACTERS_IN_URL) {
    return ask(`/parts/find?${query}&${new URLSearchParams({ typed })}`, { isWanted });
  }
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify({ typed });
  return ask(`/parts/find?${query}`, { method: "POST", headers, body, isWanted });
}

/**
 * Asks the server about a box and shows the answer. Without one, it tries again until the box
 * changes.
 */
async function readOnServer(box) {
  const state = stateOf(box);
  const { edits } = state;
  const isLatest = () => state.edits === edits && box.isConnected;
  try {
    const html = await (await requestReading(box, isLatest)).text();
    if (isLatest()) showAnswer(box, parseHtml(html));
  } catch (error) {
    if (isLatest() && error.status < 500) showRefusal(box, error.message);
    else if (isLatest()) {
      clearIfOutOfDate(box);
      setTimeout(() => isLatest() && readOnServer(box), RETRY_MS);
    }
  }
  sendHeldForms();
}

function clearIfOutOfDate(box) {
  if (isAnswered(box)) return;
  forgetAnswer(box);
  stateOf(box).warning.refresh();
  send(box, "box-unanswered");
}

function showRefusal(box, textContent) {
  const why = Object.assign(document.createElement("p"), { className: "error", textContent });
  box.querySelector(".found").replaceChildren(why);
  stateOf(box).isCurrent = true;
  showPickers(box);
  noteAnswered(box);
}

/**
 * Shows the HTML that the server sent (found.html), and updates the pickers and the text from it.
 */
function showAnswer(box, found) {
  const state = stateOf(box);
  const data = found.querySelector("[data-answer]");
  const answer = JSON.parse(data.dataset.answer);
  const wasPicked = state.picks.size > 0;
  data.remove();
  send(box, "box-answering", { found, text: answer.text });
  const tapped = box.contains(document.activeElement) && document.activeElement.dataset.tap;
  box.querySelector(".found").replaceChildren(found);
  box.querySelector(`[data-tap="${tapped}"][aria-pressed=true]`)?.focus({ preventScroll: true });
  state.picks = new Map([...state.picks].filter(([id]) => answer.refused.includes(id)));
  Object.assign(state, { answer, isCurrent: true });
  showPickers(box);
  if (wasPicked && fieldText(textFieldOf(box)) !== answer.text)
    replaceText(textFieldOf(box), answer.text);
  noteAnswered(box);
}

function replaceText(field, text) {
  // If the GM has selected the whole text to type over it, the new text is selected too.
  const isSelected = field.selectionEnd - field.selectionStart === field.value.length;
  const keepsSelection = isSelected && field.value && field === document.activeElement;
  field.value = text;
  if (keepsSelection) field.select();
  field.dispatchEvent(new Event("box-rewritten", { bubbles: true }));
}

function showPickers(box) {
  const { answer, picks, typingIn } = stateOf(box);
  box.querySelector(".pickers").ariaBusy = null;
  for (const picker of pickersOf(box)) {
    const id = picker.dataset.picker;
    picker.ariaInvalid = picks.has(id) || answer.atFault.includes(id) ? "true" : null;
    if (!picks.has(id) && picker !== typingIn) showValue(picker, answer.pickers[id] ?? "");
  }
}

/** Sets a picker. A <select> gains a temporary option for a value that it does not list. */
function showValue(picker, value) {
  if (picker.type === "checkbox") picker.checked = Boolean(value);
  else if (picker.value !== value) {
    picker.querySelector(".unlisted")?.remove();
    if (picker.options && ![...picker.options].some((each) => each.value === value)) {
      picker.add(Object.assign(new Option(value), { className: "unlisted" }));
    }
    picker.value = value;
  }
}

function notePick(box, picker) {
  const state = stateOf(box);
  const isUnticked = picker.type === "checkbox" && !picker.checked;
  // Two pickers may set the same word. Picks apply in order, so the latest moves to the end.
  state.picks.delete(picker.dataset.picker);
  state.picks.set(picker.dataset.picker, isUnticked ? "" : picker.value);
  state.typingIn = picker.type === "text" ? picker : undefined;
  noteEdit(box);
}

/** Stops holding a form back. Returns whether it was held. */
function releaseForm(form) {
  form.ariaBusy = null;
  form.querySelector(".waiting")?.remove();
  return heldForms.delete(form);
}

/** Holds back a submitted form, with a note that says why, until its picks are answered. */
function holdForm(form) {
  if (heldForms.has(form)) return;
  heldForms.add(form);
  form.ariaBusy = "true";
  const note = Object.assign(document.createElement("p"), { className: "waiting muted" });
  note.setAttribute("role", "status");
  note.textContent = "Not sent yet: waiting for the server to write in your pick.";
  form.append(note);
}

function sendHeldForms() {
  for (const form of heldForms) {
    if (form.isConnected && boxesIn(form).some(hasUnansweredPick)) continue;
    releaseForm(form);
    if (form.isConnected) form.requestSubmit();
    else showToast("Not sent: its form closed before your pick was written in.", "refused");
  }
}

/**
 * Stops a form from being sent without a pick that it shows. If the pick is unanswered the form is
 * held back, and if it was refused the GM is taken to its picker.
 */
function stopIfPickIsUnwritten(event) {
  const form = event.target.form ?? event.target;
  const box = form.matches("[data-post]") && boxesIn(form).find(hasUnwrittenPick);
  // A required text field is "invalid" while it is empty, but a first pick is about to fill it. So
  // that counts as a submission, and the browser is left to report any other invalid field.
  if (!box || (event.type === "invalid" && event.target !== textFieldOf(box))) return;
  event.preventDefault();
  event.stopPropagation();
  if (hasUnansweredPick(box)) {
    holdForm(form);
    return;
  }
  box.querySelector("details").open = true;
  const refused = pickersOf(box).find((each) => stateOf(box).picks.has(each.dataset.picker));
  refused.focus();
  if (!refused.offsetParent) showToast("Not sent: one of its picks was refused.", "refused");
}

document.addEventListener("submit", stopIfPickIsUnwritten, true);
document.addEventListener("invalid", stopIfPickIsUnwritten, true);

document.addEventListener("input", ({ target }) => {
  const box = boxOf(target);
  if (heldForms.has(target.form) && releaseForm(target.form)) {
    showToast("Not sent, since you have changed it. Press again when it is ready.", "refused");
  }
  if (target.dataset.picker) notePick(box, target);
  else if (box && !target.closest(".room")) readText(box);
});

document.addEventListener("focusout", ({ target }) => {
  const box = target.closest?.(".box");
  if (!box || stateOf(box).typingIn !== target) return;
  stateOf(box).typingIn = undefined;
  if (stateOf(box).isCurrent) showPickers(box);
});

document.addEventListener("click", ({ target }) => {
  const { example } = target.dataset;
  if (!example) return;
  // An example is only a start, so the text field takes the focus for the GM to edit its figures.
  const box = target.closest(".box");
  textFieldOf(box).focus();
  setText(box, example);
  keepPace(box);
});

document.addEventListener("click", ({ target }) => {
  const { tap } = target.dataset;
  if (!tap) return;
  // A `data-tap` button is a shortcut for one value of a picker, so it makes an ordinary pick.
  const picker = target.closest(".box").querySelector(`[data-picker="${tap}"]`);
  for (const each of target.parentElement.children) each.ariaPressed = String(each === target);
  showValue(picker, target.value);
  picker.dispatchEvent(new Event("input", { bubbles: true }));
});

const pacePickerOf = (box) => box.querySelector("[data-picker=every]");

/**
 * When the GM replaces an attack that had a pace ("every 30min"), gives the new one the same pace.
 * It does not if the new text states a pace, or if the edit was to erase the pace.
 */
function keepPace(box) {
  const { text: before = "", pace } = stateOf(box).beforeTyping ?? {};
  const typed = textFieldOf(box).value.trim();
  if (!pace || !typed) return;
  const erased = before.slice(typed.length);
  const erasedOnlyPace = before.startsWith(typed) && /^[ ,]*(every|$)/.test(erased);
  const statesPace = /every|\b(day|hour|minute)$/i.test(typed);
  if (erasedOnlyPace || statesPace) return;
  pacePickerOf(box).value = pace;
  notePick(box, pacePickerOf(box));
}

document.addEventListener("focusin", ({ target }) => {
  const box = target.closest?.(".box");
  if (box && target === textFieldOf(box)) {
    stateOf(box).beforeTyping = { text: target.value, pace: pacePickerOf(box)?.value };
  }
});

document.addEventListener("change", ({ target }) => {
  const box = target.closest(".box");
  if (box && target === textFieldOf(box)) keepPace(box);
});

document.addEventListener("click", ({ target }) => {
  const match = target.closest("[data-match]");
  if (!match) return;
  const [box, isCorrection] = [match.closest(".box"), Boolean(match.closest(".glance"))];
  setText(box, match.dataset.match);
  // The clicked match is about to vanish, so the focus must move. It goes on to the next control,
  // because the text field would bring up a phone's keyboard again.
  const next = box.closest("dialog form")?.querySelector("button.primary");
  (next ?? box.querySelector("summary")).focus({ preventScroll: true });
  send(box, "match-chosen", { isCorrection });
});

const offersOnlyMatches = (box) =>
  stateOf(box).isCurrent && box.querySelector(".matches:first-child");

// The arrow keys move between a box's text field and its suggested matches.
document.addEventListener("keydown", (event) => {
  const box = boxOf(event.target);
  // Enter on half a name goes to its matches, since there is nothing to send yet.
  const isUnfinished = box?.querySelector("input[name]") === event.target && offersOnlyMatches(box);
  const step = { ArrowDown: 1, ArrowUp: -1, Enter: isUnfinished && 1 }[event.key];
  // The arrows go through what the name may be. Its parts are left to the Tab key.
  const offers = "[data-match]:not(.parts *)";
  const stops = box ? [textFieldOf(box), ...box.querySelectorAll(offers)] : [];
  if (!step || !stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
});

/** Has each box in a part of the page read for the first time. */
export const readBoxesIn = (part) => boxesIn(part).forEach(noteEdit);

// The event does not bubble, so it is captured.
document.addEventListener("dialog-opened", ({ target }) => readBoxesIn(target), true);
