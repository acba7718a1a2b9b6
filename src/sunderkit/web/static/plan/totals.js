// Plan's box for a called-out total. Each hit is an entry in the history, so Back undoes it.
import { ask } from "../shared/net.js";
import {
  entered,
  form,
  hits,
  holdToItsName,
  isStillNamed,
  nameNow,
  objectField,
  setHits,
  startAfresh,
  thingNow,
} from "./question.js";

export const total = document.querySelector("#total");
const refusal = form.querySelector(".striking > .error");
let uncounted = [];
let inOrder = Promise.resolve();

const struck = () => form.dispatchEvent(new Event("struck"));

/** Keeps only some of the totals that were not counted. */
function keepListed(isKept) {
  uncounted = uncounted.filter(isKept);
  const lines = uncounted.map(({ text, why }) => `“${text}” was not counted. ${why}`);
  refusal.textContent = lines.join("\n");
  total.ariaInvalid = uncounted.some(({ text }) => text === total.value) ? "true" : null;
}

export const clearRefusal = () => keepListed(() => false);

async function strike(text, thing, name) {
  try {
    const query = entered();
    query.set("total", text);
    const { hit } = await (await ask(`/parts/hit?${query}`)).json();
    if (thing !== thingNow() || !isStillNamed(name))
      throw Object.assign(new Error("The object changed."), { status: 409 });
    holdToItsName();
    setHits([...hits(), hit]);
    struck();
  } catch (error) {
    const isLost = !(error.status < 500);
    uncounted.push({
      text,
      isLost,
      why: isLost ? "No answer came: enter it again." : error.message,
    });
    if (!total.value) {
      total.value = text;
      // Typing replaces it, and Enter sends it again.
      if (total === document.activeElement) total.select();
    }
    keepListed(() => true);
  }
}

total.form.addEventListener("submit", (event) => {
  event.preventDefault();
  const [text, thing, name] = [total.value.trim(), thingNow(), nameNow()];
  total.focus();
  if (!text) return;
  total.value = "";
  // A refused total is being corrected. A lost one stays listed until it is entered again.
  const again = uncounted.find((each) => each.text === text);
  keepListed((each) => each.isLost && each !== again);
  inOrder = inOrder.then(() => strike(text, thing, name));
});

form.addEventListener("another", clearRefusal);

// Typing a lost total again must not run on from the one that came back.
total.addEventListener("mousedown", (event) => {
  if (!uncounted.some(({ text, isLost }) => isLost && text === total.value)) return;
  event.preventDefault();
  total.focus();
  total.select();
});
total.addEventListener("input", () => keepListed(() => true));

total.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowUp") return;
  event.preventDefault();
  objectField.focus();
  objectField.select();
});

// On the window, since Enter on half a name goes to its matches first.
addEventListener("keydown", (event) => {
  if (event.target !== objectField || event.key !== "Enter" || event.defaultPrevented) return;
  event.preventDefault();
  total.focus();
});

form.addEventListener("click", ({ target }) => {
  if (target.id === "undo") setHits(hits().slice(0, -1));
  else if (target.id === "afresh") startAfresh();
  else return;
  clearRefusal();
  struck();
});
