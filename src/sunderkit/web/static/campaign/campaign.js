// A campaign's page: its entries, and its rulings, which are sent as soon as they are chosen.
import { isWaiting, onQueueChange, presses } from "../presses/queue.js";
import { dialog, openDialog, showToast } from "../shared/messages.js";
import { morph, parseHtml } from "../shared/morph.js";
import { currentPage } from "../shared/navigation.js";
import { ask, debounced, latestOnly, Refusal } from "../shared/net.js";

const page = () => document.querySelector("main#campaign");
const hasWaitingPress = () =>
  presses().some((each) => isWaiting(each) && each.page === currentPage());

function show(html) {
  // While a press is unsent, the server's HTML lacks it, and would undo that choice on the page.
  const wanted = parseHtml(html).querySelector("#campaign");
  if (hasWaitingPress() || page()?.dataset.parts !== wanted.dataset.parts) return;
  morph(page(), wanted);
  for (const form of page().querySelectorAll(".ruling")) form.reset();
}

const refresh = latestOnly(
  async () => page() && !hasWaitingPress() && (await ask(page().dataset.parts)).text(),
  (html) => html && show(html),
  (error) => (error instanceof Refusal ? showToast(error.message, "refused") : retry()),
);
const retry = debounced(refresh, 1500);

let changedInput; // The radio button or box of a ruling that the GM has just pressed.

/**
 * What a ruling's form has chosen: its option, or else the boxes that are ticked, or else "none".
 */
function rulingValue(form) {
  const ticked = [...form.querySelectorAll("[type=checkbox]:checked")].map((each) => each.value);
  return form.elements.option.value || ticked.join(", ") || "none";
}

// A ruling is sent as soon as it is changed. Ticking a box selects "Only those that are ticked",
// and selecting another option unticks the boxes.
document.addEventListener("change", ({ target }) => {
  const form = target.closest(".ruling");
  if (!form) return;
  if (target.type === "checkbox") form.querySelector(`[name=option][value=""]`).checked = true;
  for (const input of form.querySelectorAll("input")) {
    if (input.type === "checkbox" && form.elements.option.value) input.checked = false;
    // A form is reset once its press is done. Making the choice the default lets it survive that.
    input.defaultChecked = input.checked;
  }
  changedInput = target;
  form.requestSubmit();
});

/** Makes a ruling's press send the option that was chosen, or the one box that was changed. */
function prepareRuling(form, press) {
  const { option: _, ...values } = press.values;
  if (changedInput?.type === "checkbox") {
    // Only this box is sent, since another device may have ticked others.
    const { value: option, checked: ticked } = changedInput;
    press.url = press.url.replace(/set$/, "tick");
    press.values = { ruling: values.key, option, ticked };
    press.label = `${form.dataset.about}: ${ticked ? "tick" : "untick"} ${option}`;
  } else {
    press.values = { ...values, value: rulingValue(form) };
    press.label = `${form.dataset.about}: ${press.values.value}`;
  }
  press.form = undefined; // The tray offers no Mend, since nothing was typed.
}

/** An entry's box names its field "object" or "attack", and the API calls either one `value`. */
function prepareEntry(press) {
  const { object, attack, ...values } = press.values;
  press.values = { value: object ?? attack, ...values };
}

document.addEventListener("press-preparing", ({ target, detail: press }) => {
  if (!page()) return;
  if (target.matches(".entry")) prepareEntry(press);
  if (target.matches(".ruling")) prepareRuling(target, press);
  if (target.matches("button[aria-label]")) press.label = target.ariaLabel;
});

document.addEventListener("press-done", async ({ target, detail: press }) => {
  if (!page()) return;
  if (dialog.contains(target)) dialog.close();
  if (press.answer.summary) showToast(press.answer.summary, "unseen");
  await refresh();
  // If the focused control has gone, the focus moves to the Add button of the same section.
  if (document.activeElement === document.body || !document.activeElement.offsetParent) {
    const { section = "party" } = press.values; // Renaming a member names no section.
    const place = section === "party" ? "#party" : `#house-${section}`;
    document.querySelector(`${place} > button`)?.focus({ preventScroll: true });
  }
});

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("#campaign [data-options]");
  if (opener) openDialog(`${page().dataset.parts}/${opener.dataset.options}`);
});

onQueueChange(debounced(refresh, 100));
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
