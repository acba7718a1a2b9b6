// The box on each card. Totals may come faster than the network, so they queue in order.
import { send } from "./common.js";
import { showChosen, valueOf } from "./phrases.js";

const queues = new WeakMap();

function setWords(form, values) {
  form.querySelectorAll("[data-form]").forEach((picker, index) => {
    picker[picker.type === "checkbox" ? "checked" : "value"] = values[index] ?? "";
  });
  showChosen(form.querySelector(".phrase"));
}

/** Take the hit out of the form, leaving it ready for the next. */
function take(form) {
  const { attack, by } = form.elements;
  const pickers = [...form.querySelectorAll("[data-form]")];
  const hit = {
    text: attack.value,
    words: pickers.map((picker) => (picker.type === "checkbox" ? picker.checked : picker.value)),
    attack: valueOf(attack),
    by: "keep" in by.dataset ? by.value : undefined,
  };
  attack.value = "";
  setWords(form, []);
  delete by.dataset.keep;
  return hit;
}

function showNextUp({ by }) {
  if (!("keep" in by.dataset)) by.value = by.querySelector("[selected]")?.value ?? "";
}

async function drain(form, queue) {
  const { attack, by } = form.elements;
  while (queue.length) {
    const hit = queue[0];
    hit.by ??= by.querySelector("[selected]")?.value ?? "";
    if (await send(form, { attack: hit.attack, by: Number(hit.by) || null })) {
      queue.shift();
      showNextUp(form.elements);
      continue;
    }
    const later = [...queue.splice(0).slice(1).map((each) => each.text), attack.value].filter(Boolean);
    if (later.length) form.querySelector(".error").append(` Not sent yet: ${later.join("; ")}.`);
    attack.value = hit.text;
    setWords(form, hit.words);
    by.value = hit.by;
    by.dataset.keep = "";
  }
}

document.addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    if (!form.matches(".strike")) return;
    event.preventDefault();
    const queue = queues.get(form) ?? queues.set(form, []).get(form);
    if (queue.push(take(form)) === 1) drain(form, queue);
  },
  true,
);

// Whose hit it is must not change under the GM once they have chosen, or begun to type.
document.addEventListener("input", ({ target }) => {
  const form = target.closest(".strike");
  if (!form) return;
  const { attack, by } = form.elements;
  if (target === by || (attack.value && !queues.get(form)?.length)) by.dataset.keep = "";
});
