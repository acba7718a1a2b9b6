// A box holds an object or an attack as text. Its pickers show what the text says, and a pick
// rewrites it. Only the server can read or write that text, so a pick waits here until it has.
import { say } from "../shared/messages.js";
import { parse } from "../shared/morph.js";
import { afterTyping, ask } from "../shared/net.js";
import { staleWarning, WAITING, warnIn } from "../shared/stale.js";
import { textIn } from "./pasting.js";

const PAUSE_MS = 100;
const RETRY_MS = 1500;
const MOST_IN_ADDRESS = 2000;
const states = new WeakMap();
const held = new Set(); // The forms that were sent while a pick was waiting.

const textOf = (box) => box.querySelector("input[name]");
const pickersOf = (box) => [...box.querySelectorAll("[data-picker]")];
const boxesIn = (part) => [...part.querySelectorAll(".box")];
export const hasUnwrittenPick = (box) => stateOf(box).picks.size > 0;
export const isWaiting = (box) => hasUnwrittenPick(box) && !stateOf(box).isCurrent;
export const isAnswered = (box) => stateOf(box).shownFor === textOf(box).value;

function stateOf(box) {
  if (!states.has(box)) {
    states.set(box, {
      picks: new Map(), // Those that the text lacks: unanswered, or else refused.
      edits: 0,
      isCurrent: false, // Whether `answer` is about the box as it now stands.
      answer: { pickers: {}, atFault: [] },
      askSoon: afterTyping(() => askAbout(box), PAUSE_MS),
      shownFor: "", // The text that its figures, matches or error are about.
      warning: staleWarning(
        () => (isStale(box) ? WAITING : ""),
        (why) => showWarning(box, why),
      ),
    });
  }
  return states.get(box);
}

function isStale(box) {
  const isShowing = box.querySelector(".found :is(.preview, .matches, .room, .error)");
  return isWaiting(box) || (isShowing && !isAnswered(box));
}

function showWarning(box, why) {
  if (why && !box.querySelector(".glance")) {
    const glance = Object.assign(document.createElement("div"), { className: "glance" });
    box.querySelector(".found").prepend(glance);
  }
  const glance = box.querySelector(".glance");
  if (glance) warnIn(glance, why);
  box.querySelector(".glance:empty")?.remove();
}

function answered(box) {
  stateOf(box).shownFor = textOf(box).value;
  stateOf(box).warning.refresh();
  box.dispatchEvent(new Event("answered", { bubbles: true }));
}

function changed(box) {
  const state = stateOf(box);
  state.edits += 1;
  state.isCurrent = false;
  box.querySelector(".pickers").ariaBusy = "true";
  state.warning.edited();
  state.askSoon();
}

/** Starts again from the text, which wins over any pick that is not in it yet. */
export function readText(box) {
  stateOf(box).picks.clear();
  stateOf(box).typingIn = undefined;
  changed(box);
}

export function setText(box, text) {
  textOf(box).value = text;
  textOf(box).dispatchEvent(new Event("input", { bubbles: true }));
}

function question(box, isWanted) {
  const { rules, kind, attacker } = box.dataset;
  const query = new URLSearchParams({ rules, box: kind });
  const typed = textIn(textOf(box));
  const scene = document.querySelector("#board")?.dataset.scene;
  if (scene) query.set("scene", scene);
  if (attacker) query.set("attacker", attacker);
  if (box.closest("#add")) query.set("adds", "true");
  for (const [id, value] of stateOf(box).picks) query.append("pick", `${id}=${value}`);
  if (typed.length <= MOST_IN_ADDRESS) {
    return ask(`/parts/find?${query}&${new URLSearchParams({ typed })}`, { isWanted });
  }
  const headers = { "Content-Type": "application/json" };
  const body = JSON.stringify({ typed });
  return ask(`/parts/find?${query}`, { method: "POST", headers, body, isWanted });
}

async function askAbout(box) {
  const state = stateOf(box);
  const { edits } = state;
  const isLatest = () => state.edits === edits && box.isConnected;
  try {
    const html = await (await question(box, isLatest)).text();
    if (isLatest()) take(box, parse(html));
  } catch (error) {
    if (isLatest() && error.status < 500) showRefusal(box, error.message);
    else if (isLatest()) {
      dropOldFigures(box);
      setTimeout(() => isLatest() && askAbout(box), RETRY_MS);
    }
  }
  sendHeld();
}

function dropOldFigures(box) {
  if (isAnswered(box)) return;
  box.querySelector(".found").replaceChildren();
  stateOf(box).warning.refresh();
}

function showRefusal(box, textContent) {
  const why = Object.assign(document.createElement("p"), { className: "error", textContent });
  box.querySelector(".found").replaceChildren(why);
  stateOf(box).isCurrent = true;
  showPickers(box);
  answered(box);
}

function take(box, found) {
  const state = stateOf(box);
  const data = found.querySelector("[data-box]");
  const answer = JSON.parse(data.dataset.box);
  const wasPicked = state.picks.size > 0;
  data.remove();
  const tapped = box.contains(document.activeElement) && document.activeElement.dataset.tap;
  box.querySelector(".found").replaceChildren(found);
  box.querySelector(`[data-tap="${tapped}"][aria-pressed=true]`)?.focus({ preventScroll: true });
  state.picks = new Map([...state.picks].filter(([id]) => answer.refused.includes(id)));
  Object.assign(state, { answer, isCurrent: true });
  showPickers(box);
  if (wasPicked && textIn(textOf(box)) !== answer.text) rewrite(textOf(box), answer.text);
  answered(box);
}

function rewrite(field, text) {
  // The GM may have selected it all, to type over it.
  const isSelected = field.selectionEnd - field.selectionStart === field.value.length;
  const keepsSelection = isSelected && field.value && field === document.activeElement;
  field.value = text;
  if (keepsSelection) field.select();
  field.dispatchEvent(new Event("rewritten", { bubbles: true }));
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

function pick(box, picker) {
  const state = stateOf(box);
  const isUnticked = picker.type === "checkbox" && !picker.checked;
  // Two pickers may share a word, so the latest pick goes last.
  state.picks.delete(picker.dataset.picker);
  state.picks.set(picker.dataset.picker, isUnticked ? "" : picker.value);
  state.typingIn = picker.type === "text" ? picker : undefined;
  changed(box);
}

function release(form) {
  form.ariaBusy = null;
  form.querySelector(".waiting")?.remove();
  return held.delete(form);
}

function hold(form) {
  if (held.has(form)) return;
  held.add(form);
  form.ariaBusy = "true";
  const note = Object.assign(document.createElement("p"), { className: "waiting muted" });
  note.setAttribute("role", "status");
  note.textContent = "Not sent yet: waiting for the server to write in your pick.";
  form.append(note);
}

function sendHeld() {
  for (const form of held) {
    if (form.isConnected && boxesIn(form).some(isWaiting)) continue;
    release(form);
    if (form.isConnected) form.requestSubmit();
    else say("Not sent: its form closed before your pick was written in.", "refused");
  }
}

/** A form is never sent without a pick that it shows. */
function beforeSending(event) {
  const form = event.target.closest("form[data-post]");
  const box = form && boxesIn(form).find(hasUnwrittenPick);
  // An empty text is no fault while its first pick is on the way.
  if (!box || (event.type === "invalid" && event.target !== textOf(box))) return;
  event.preventDefault();
  event.stopPropagation();
  if (isWaiting(box)) {
    hold(form);
    return;
  }
  box.querySelector("details").open = true;
  const refused = pickersOf(box).find((each) => stateOf(box).picks.has(each.dataset.picker));
  refused.focus();
  if (!refused.offsetParent) say("Not sent: one of its picks was refused.", "refused");
}

document.addEventListener("submit", beforeSending, true);
document.addEventListener("invalid", beforeSending, true);

document.addEventListener("input", ({ target }) => {
  const box = target.closest(".box");
  if (held.has(target.form) && release(target.form)) {
    say("Not sent, since you have changed it. Press again when it is ready.", "refused");
  }
  if (target.dataset.picker) pick(box, target);
  else if (box && !target.matches("[data-found]")) readText(box);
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
  // Its figures are for the GM to change.
  const box = target.closest(".box");
  textOf(box).focus();
  setText(box, example);
  keepPace(box);
});

document.addEventListener("click", ({ target }) => {
  const { tap } = target.dataset;
  if (!tap) return;
  // It is a short cut to a picker, so quick taps wait their turn as picks do.
  const picker = target.closest(".box").querySelector(`[data-picker="${tap}"]`);
  for (const each of target.parentElement.children) each.ariaPressed = String(each === target);
  showValue(picker, target.value);
  picker.dispatchEvent(new Event("input", { bubbles: true }));
});

const paceOf = (box) => box.querySelector("[data-picker=every]");

/** A new act keeps the pace that was shown, unless it has its own, or the GM only erased the pace. */
function keepPace(box) {
  const { text = "", pace } = stateOf(box).beforeTyping ?? {};
  const typed = textOf(box).value.trim();
  const isOnlyErased = text.startsWith(typed) && /^[ ,]*(every|$)/.test(text.slice(typed.length));
  if (!pace || !typed || isOnlyErased || /every|\b(day|hour|minute)$/i.test(typed)) return;
  paceOf(box).value = pace;
  pick(box, paceOf(box));
}

document.addEventListener("focusin", ({ target }) => {
  const box = target.closest?.(".box");
  if (box && target === textOf(box)) {
    stateOf(box).beforeTyping = { text: target.value, pace: paceOf(box)?.value };
  }
});

document.addEventListener("change", ({ target }) => {
  const box = target.closest(".box");
  if (box && target === textOf(box)) keepPace(box);
});

document.addEventListener("click", ({ target }) => {
  const match = target.closest("[data-match]");
  if (!match) return;
  const box = match.closest(".box");
  setText(box, match.dataset.match);
  // The match is about to vanish, and the text field would call up a phone's keyboard again.
  const next =
    box.closest("form").querySelector("[data-next], button.primary") ??
    box.querySelector("summary");
  next.focus({ preventScroll: true });
});

const isStillOffering = (box) =>
  stateOf(box).isCurrent && box.querySelector(".matches:first-child");

document.addEventListener("keydown", (event) => {
  const box = event.target.closest(".box");
  // Enter on half a name goes to its matches, since there is nothing to send yet.
  const isUnfinished = box && event.target === textOf(box) && isStillOffering(box);
  const step = { ArrowDown: 1, ArrowUp: -1, Enter: isUnfinished && 1 }[event.key];
  const stops = box ? [textOf(box), ...box.querySelectorAll("[data-match]")] : [];
  if (!step || !stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
});

const showBoxes = (part) =>
  boxesIn(part)
    .filter((box) => !box.closest("details:not([open])"))
    .forEach(changed);

// Neither event bubbles, so they are caught on their way down.
document.addEventListener("toggle", ({ target }) => showBoxes(target), true);
document.addEventListener("opened", ({ target }) => showBoxes(target), true);
// After Back, a browser may have put old values in the fields.
addEventListener("pageshow", () => showBoxes(document));
