// A campaign's page: its entries, and its rulings, which are sent as soon as they are chosen.
import "../presses/submit.js";
import { isWaiting, onQueueChange, presses } from "../presses/queue.js";
import { dialog, openDialog, say } from "../shared/messages.js";
import { morph, parse } from "../shared/morph.js";
import { ask, debounced, latestOnly, Refusal } from "../shared/net.js";

const page = document.querySelector("#campaign");
const { parts } = page.dataset;
const isAhead = () => presses().some((each) => isWaiting(each) && each.page === location.pathname);

function show(html) {
  // It would take back a choice that is still on its way.
  if (isAhead()) return;
  morph(page, parse(html).querySelector("#campaign"));
  for (const form of page.querySelectorAll(".ruling")) form.reset();
}

const refresh = latestOnly(
  async () => (isAhead() ? undefined : (await ask(parts)).text()),
  (html) => html && show(html),
  (error) => (error instanceof Refusal ? say(error.message, "refused") : retry()),
);
const retry = debounced(refresh, 1500);

let changedInput; // The radio button or box of a ruling that the GM has just pressed.

function chosenIn(form) {
  const ticked = [...form.querySelectorAll("[type=checkbox]:checked")].map((each) => each.value);
  return form.elements.option.value || ticked.join(", ") || "none";
}

page.addEventListener("change", ({ target }) => {
  const form = target.closest(".ruling");
  if (!form) return;
  if (target.type === "checkbox") form.querySelector(`[name=option][value=""]`).checked = true;
  for (const input of form.querySelectorAll("input")) {
    if (input.type === "checkbox" && form.elements.option.value) input.checked = false;
    // A form is reset once its press is done.
    input.defaultChecked = input.checked;
  }
  changedInput = target;
  form.requestSubmit();
});

document.addEventListener("pressing", ({ target, detail: press }) => {
  const { object, attack, option: _, ...values } = press.values;
  if (target.matches(".entry")) press.values = { value: object ?? attack, ...values };
  if (target.matches("button[aria-label]")) press.label = target.ariaLabel;
  if (!target.matches(".ruling")) return;
  if (changedInput?.type === "checkbox") {
    // Only this box is sent, since another device may have ticked others.
    const { value: option, checked: ticked } = changedInput;
    press.url = press.url.replace(/set$/, "tick");
    press.values = { ruling: values.key, option, ticked };
    press.label = `${target.dataset.about}: ${ticked ? "tick" : "untick"} ${option}`;
  } else {
    press.values = { ...values, value: chosenIn(target) };
    press.label = `${target.dataset.about}: ${press.values.value}`;
  }
  press.form = undefined; // There is nothing typed to put back.
});

document.addEventListener("done", async ({ target, detail: press }) => {
  if (dialog.contains(target)) dialog.close();
  if (press.answer.summary) say(press.answer.summary, "unseen");
  await refresh();
  if (document.activeElement === document.body || !document.activeElement.offsetParent) {
    const section = press.values.section === "party" ? "#party" : `#house-${press.values.section}`;
    page.querySelector(`${section} > button`)?.focus({ preventScroll: true });
  }
});

page.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-options]");
  if (opener) openDialog(`${parts}/${opener.dataset.options}`);
});

onQueueChange(debounced(refresh, 100));
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
