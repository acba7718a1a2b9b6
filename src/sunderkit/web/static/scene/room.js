// Add lists the objects in a room's description, and its press then adds those that are ticked.
import { isAnswered } from "../fields/boxes.js";

const form = document.querySelector("#add form");
const box = form.querySelector(".box");
const field = form.elements.object;
const ticks = () => [...box.querySelectorAll("[data-found]")];
let unticked = { text: "", places: [] };

box.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-found]")) return;
  const places = ticks().flatMap((each) => (each.checked ? [] : [each.value]));
  unticked = { text: field.value, places };
});

// The list is drawn afresh with every answer.
box.addEventListener("answered", () => {
  if (unticked.text !== field.value) unticked = { text: "", places: [] };
  for (const each of ticks()) each.checked = !unticked.places.includes(each.value);
});

form.addEventListener("pressing", ({ detail: press }) => {
  // The places are those of the text that was answered. Any other is for one object, or is refused.
  if (!ticks().length || !isAnswered(box)) return;
  const { object: text, ...values } = press.values;
  const only = ticks().flatMap((each) => (each.checked ? [Number(each.value)] : []));
  press.url = press.url.replace(/add$/, "paste");
  press.action = "paste";
  press.values = { ...values, text, only };
});
