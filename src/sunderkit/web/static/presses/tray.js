// The list of what is unsent and what was refused, and the way back from a refusal to its form.
import { fill, showError } from "../fields/forms.js";
import { dialog, openDialog } from "../shared/messages.js";
import { morph } from "../shared/morph.js";
import { cancel, forget, isWaiting, needsReading, onQueueChange, presses } from "./queue.js";

const UNSENT_AFTER_MS = 500;
const tray = document.querySelector("#tray");
// The key of the refused press that each form is showing, which the list need not repeat.
const mending = new Map();

export const isLate = (press) => isWaiting(press) && Date.now() - press.at >= UNSENT_AFTER_MS;
export const onTick = (listener) => {
  onQueueChange(listener);
  setInterval(listener, UNSENT_AFTER_MS / 2);
};

export function showRefusal(form, press) {
  mending.set(form, press.key);
  form.dispatchEvent(new CustomEvent("mending", { bubbles: true, detail: press }));
  showError(form, press.message);
  show();
}

/** The GM has dealt with the refusal that the form shows, if it shows one. */
export function clearRefusal(form) {
  showError(form, "");
  if (mending.has(form)) forget(mending.get(form));
  mending.delete(form);
}

export async function putBack(press) {
  if (press.dialog && !(await openDialog(press.dialog))) return;
  const form = document.querySelector(press.form);
  if (!form) return;
  fill(form, press.typed);
  form.closest("details")?.setAttribute("open", "");
  showRefusal(form, press);
}

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children.filter(Boolean));
  return made;
}

function row(press) {
  const isHere = press.page === location.pathname;
  const label = isHere ? press.label : `${press.title} · ${press.label}`;
  const button = (name) => element("button", { name, ariaLabel: `${name}: ${label}` }, name);
  const item = (className, state, why, ...controls) => {
    const text = element("p", {}, element("strong", {}, state), ` ${label}`);
    const reason = why && element("small", {}, why);
    return element("li", { id: `press-${press.key}`, className }, text, ...controls, reason);
  };
  if (isWaiting(press) && press.isCancelling) {
    return item("unsent", "Cancelling", press.trouble || "Waiting for the server to confirm.");
  }
  if (isWaiting(press)) return item("unsent", "Unsent", press.trouble, button("Cancel"));
  if (press.changed) {
    return item("failed", "Too late to cancel", "It had counted already.", button("Dismiss"));
  }
  if (press.state === "done") {
    return item("failed", "Not done", press.answer.summary, button("Dismiss"));
  }
  // A form's `hidden` property would be its field of that name, if it has one.
  const hasForm =
    press.form && (press.dialog || document.querySelector(`${press.form}:not([hidden])`));
  const link = element("a", { href: press.page, className: "button" }, "Open");
  const onward = isHere ? hasForm && button("Mend") : press.form && link;
  return item("failed", "Not done", press.message, onward, button("Dismiss"));
}

function show() {
  const inView = [...mending].filter(([form]) => form.offsetParent).map(([, key]) => key);
  const listed = presses().filter((each) => isLate(each) || needsReading(each));
  const wanted = tray.cloneNode();
  // The newest is on top, so that it is seen and no row moves under the GM's thumb.
  for (const press of listed) if (!inView.includes(press.key)) wanted.prepend(row(press));
  morph(tray, wanted);
}

tray.addEventListener("click", async ({ target, detail: taps }) => {
  const press = presses().find((each) => `press-${each.key}` === target.closest("li")?.id);
  // The second tap of a double tap would fall on the row that has moved into its place.
  if (!press || taps > 1) return;
  if (target.name === "Cancel") cancel(press.key);
  if (target.name === "Dismiss") forget(press.key);
  if (target.name === "Mend") {
    await putBack(press);
    document.querySelector(`${press.form} [aria-invalid]`)?.focus();
  }
});

dialog?.addEventListener(
  "close",
  () => dialog.open || dialog.querySelectorAll("form[data-post]").forEach(clearRefusal),
);
onTick(show);
