// Adding several objects at once. When a room's description is pasted into "Add an object", its box
// lists the objects that it found, and the press adds those that are ticked.
import { isAnswered } from "../fields/boxes.js";

const form = document.querySelector("#add form");
const box = form.querySelector(".box");
const field = form.elements.object;
const checkboxes = () => [...box.querySelectorAll("[data-found]")];

// The places in the list that the GM has unticked, and the text whose list it was.
let unticked = { text: "", places: [] };

box.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-found]")) return;
  const places = checkboxes().flatMap((each) => (each.checked ? [] : [each.value]));
  unticked = { text: field.value, places };
});

// Each answer redraws the list with everything ticked, so the GM's unticking is applied again.
box.addEventListener("box-answered", () => {
  if (unticked.text !== field.value) unticked = { text: "", places: [] };
  for (const each of checkboxes()) each.checked = !unticked.places.includes(each.value);
});

form.addEventListener("press-preparing", ({ detail: press }) => {
  // If the text has changed since it was listed, the ticks do not apply to it. It is sent as an
  // ordinary Add, which the server refuses if it is more than one object.
  if (!checkboxes().length || !isAnswered(box)) return;
  const { object: text, ...values } = press.values;
  const only = checkboxes().flatMap((each) => (each.checked ? [Number(each.value)] : []));
  press.url = press.url.replace(/add$/, "paste");
  press.action = "paste";
  press.values = { ...values, text, only };
});
