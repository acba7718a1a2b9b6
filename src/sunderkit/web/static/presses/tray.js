// The tray at the foot of the window, which lists presses that are unsent or were refused. Its Mend
// button puts a refused press back in its form, to be corrected.
import { refillForm, showError } from "../fields/forms.js";
import { addressOf } from "../shared/addresses.js";
import { dialog, openDialog } from "../shared/messages.js";
import { morph } from "../shared/morph.js";
import { currentPage, onPageShown } from "../shared/navigation.js";
import { cancel, forget, isWaiting, needsReading, onQueueChange, presses } from "./queue.js";

const UNSENT_AFTER_MS = 500;
const tray = document.querySelector("#tray");

// For each form that shows a refusal, the key of that press. The tray does not repeat it.
const refusalShownIn = new Map();

/** Whether a press has waited long enough to be shown as unsent. */
export const isOverdue = (press) => isWaiting(press) && Date.now() - press.at >= UNSENT_AFTER_MS;

/** Calls `listener` when the queue changes, and often enough to notice a press becoming overdue. */
export const onQueueChangeOrTick = (listener) => {
  onQueueChange(listener);
  setInterval(listener, UNSENT_AFTER_MS / 2);
};

/** Shows in a form why its press failed. The form sends "refusal-shown" with the press. */
export function showRefusal(form, press) {
  refusalShownIn.set(form, press.key);
  form.dispatchEvent(new CustomEvent("refusal-shown", { bubbles: true, detail: press }));
  showError(form, press.message, press.mending);
  showTray();
}

/** Clears a form's error, and forgets the refused press that it was showing, if any. */
export function clearRefusal(form) {
  showError(form, "");
  if (refusalShownIn.has(form)) forget(refusalShownIn.get(form));
  refusalShownIn.delete(form);
}

/** Puts what was typed for a refused press back in its form, opening its dialog if it had one. */
export async function restoreToForm(press) {
  if (press.dialog && !(await openDialog(press.dialog))) return;
  const form = document.querySelector(press.form);
  if (!form) return;
  refillForm(form, press.typed);
  const filled = [...form.elements].filter((each) => each.name in press.values);
  for (const each of [form, ...filled]) each.closest("details")?.setAttribute("open", "");
  document.body.classList.toggle("menu-open", Boolean(form.closest(".menu")));
  showRefusal(form, press);
}

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/**
 * The tray's item for a press: its state, its label, the reason, and what the GM can do about it.
 */
function trayRow(press) {
  const isHere = press.page === currentPage();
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
  // The selector tests for `hidden`, because a form's own property of that name is shadowed when it
  // has a field called "hidden", as Add does.
  const hasForm =
    press.form && (press.dialog || document.querySelector(`${press.form}:not([hidden])`));
  const link = element("a", { href: addressOf(press.page), className: "button" }, "Open");
  link.dataset.path = press.page;
  const onward = isHere ? hasForm && button("Mend") : press.form && link;
  return item("failed", "Not done", press.message, onward, button("Dismiss"));
}

function showTray() {
  const inView = [...refusalShownIn].filter(([form]) => form.offsetParent).map(([, key]) => key);
  const listed = presses().filter((each) => isOverdue(each) || needsReading(each));
  const wanted = tray.cloneNode();
  // The newest is on top, so that it is seen and no row moves under the GM's thumb.
  for (const press of listed) if (!inView.includes(press.key)) wanted.prepend(trayRow(press));
  morph(tray, wanted);
}

tray.addEventListener("click", async ({ target, detail: taps }) => {
  const press = presses().find((each) => `press-${each.key}` === target.closest("li")?.id);
  // The second tap of a double tap would fall on the row that has moved into its place.
  if (!press || taps > 1) return;
  if (target.name === "Cancel") cancel(press.key);
  if (target.name === "Dismiss") forget(press.key);
  if (target.name === "Mend") {
    await restoreToForm(press);
    document.querySelector(`${press.form} [aria-invalid]`)?.focus();
  }
});

dialog.addEventListener(
  "close",
  () => dialog.open || dialog.querySelectorAll("form[data-post]").forEach(clearRefusal),
);
// A refusal that the GM has seen in its form need not follow them to another page.
onPageShown(() =>
  [...refusalShownIn.keys()].filter((form) => !form.isConnected).forEach(clearRefusal),
);
onQueueChangeOrTick(showTray);
