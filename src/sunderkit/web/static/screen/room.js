// Adding a room at once. When a room's description is pasted into the top box, it lists what it
// found (room.html). The press adds those that are ticked, with any changes to their text.
import { isAnswered } from "../fields/boxes.js";

// The ticks and texts as the GM left them, by number, and the description whose list it was.
let kept = { description: "", rows: new Map() };

const description = () => document.querySelector("#object").value;
const isEdited = (text) => text.value.trim() !== text.defaultValue;
const rows = () =>
  [...document.querySelectorAll("#add .candidate")].map((row) => ({
    row,
    number: Number(row.dataset.number),
    checkbox: row.querySelector("[data-found]"),
    text: row.querySelector("[data-found-text]"),
  }));

function showWhichAreEdited() {
  for (const { row, text } of rows()) row.classList.toggle("edited", isEdited(text));
}

document.addEventListener("input", ({ target }) => {
  const row = target.closest(".candidate");
  if (!row) return;
  // Nobody corrects a thing that they mean to leave out.
  if (target.matches("[data-found-text]")) row.querySelector("[data-found]").checked = true;
  const states = rows().map(({ number, checkbox, text }) => [
    number,
    { checked: checkbox.checked, value: text.value },
  ]);
  kept = { description: description(), rows: new Map(states) };
  showWhichAreEdited();
});

// A phrase is one line, though it may wrap. Enter ends the edit, and adds nothing yet.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("[data-found-text]")) return;
  event.preventDefault();
  event.target.closest(".candidate").querySelector("[data-found]").focus();
});

// Each answer redraws the list as it was read, so the GM's changes are made again.
document.addEventListener("box-answered", ({ target }) => {
  if (!target.closest("#add")) return;
  if (kept.description !== description()) kept = { description: "", rows: new Map() };
  for (const { number, checkbox, text } of rows()) {
    if (!kept.rows.has(number)) continue;
    checkbox.checked = kept.rows.get(number).checked;
    text.value = kept.rows.get(number).value;
  }
  showWhichAreEdited();
});

document.addEventListener("press-preparing", ({ target, detail: press }) => {
  // If the text has changed since it was listed, the ticks do not apply to it. It is sent as an
  // ordinary Add, which the server refuses if it is more than one object.
  if (target.id !== "add" || !rows().length || !isAnswered(target.querySelector(".box"))) return;
  const { object: text, ...values } = press.values;
  const ticked = rows().filter(({ checkbox }) => checkbox.checked);
  const edited = ticked.filter((each) => isEdited(each.text));
  press.url = press.url.replace(/add$/, "paste");
  press.action = "paste";
  press.values = {
    ...values,
    text,
    only: ticked.map((each) => each.number),
    edits: Object.fromEntries(edited.map((each) => [each.number, each.text.value.trim()])),
  };
});
