// Plan's field for a called-out total. Each hit is an entry in the history, so Back undoes it.
import { ask, Refusal } from "../shared/net.js";
import {
  currentName,
  currentObjectId,
  currentQuestion,
  form,
  hits,
  isStillNamed,
  objectField,
  setHits,
  startAfresh,
  tieHitsToCurrentName,
} from "./question.js";

export const totalField = document.querySelector("#total");
const errorLine = form.querySelector(".striking > .error");
// The totals that were not counted, each as `{ text, why, isLost }`. A lost total got no answer,
// and any other was refused.
let uncounted = [];
let lastHitRequest = Promise.resolve(); // Each total waits for the one before it, to keep their order.

const announceHitsChanged = () => form.dispatchEvent(new Event("hits-changed"));

function showUncounted() {
  const lines = uncounted.map(({ text, why }) => `“${text}” was not counted. ${why}`);
  errorLine.textContent = lines.join("\n");
  totalField.ariaInvalid = uncounted.some(({ text }) => text === totalField.value) ? "true" : null;
}

function filterUncounted(isKept) {
  uncounted = uncounted.filter(isKept);
  showUncounted();
}

export const clearUncounted = () => filterUncounted(() => false);

/** Lists a total as not counted, and puts it back in the field unless another is being typed. */
function reportUncounted(text, error) {
  const isLost = !(error.status < 500);
  const why = isLost ? "No answer came: enter it again." : error.message;
  uncounted.push({ text, isLost, why });
  if (!totalField.value) {
    totalField.value = text;
    // It is selected so that typing replaces it, while Enter sends it again.
    if (totalField === document.activeElement) totalField.select();
  }
  showUncounted();
}

/**
 * Has the server read a total, and adds it to the hits. `objectId` and `name` are those of the
 * object when the total was entered: it is not counted if that has changed meanwhile.
 */
async function addHit(text, objectId, name) {
  try {
    const query = currentQuestion();
    query.set("total", text);
    const { hit } = await (await ask(`/parts/hit?${query}`)).json();
    if (objectId !== currentObjectId() || !isStillNamed(name))
      throw new Refusal("The object changed.", 409);
    tieHitsToCurrentName();
    setHits([...hits(), hit]);
    announceHitsChanged();
  } catch (error) {
    reportUncounted(text, error);
  }
}

totalField.form.addEventListener("submit", (event) => {
  event.preventDefault();
  const [text, objectId, name] = [totalField.value.trim(), currentObjectId(), currentName()];
  totalField.focus();
  if (!text) return;
  totalField.value = "";
  // A new total is taken to correct any that were refused, so they leave the list. A lost one stays
  // listed until that same total is entered again.
  const resent = uncounted.find((each) => each.text === text);
  filterUncounted((each) => each.isLost && each !== resent);
  lastHitRequest = lastHitRequest.then(() => addHit(text, objectId, name));
});

form.addEventListener("object-changed", clearUncounted);

// Clicking on a lost total that was put back selects it, so that retyping "14" does not give
// "1414".
totalField.addEventListener("mousedown", (event) => {
  if (!uncounted.some(({ text, isLost }) => isLost && text === totalField.value)) return;
  event.preventDefault();
  totalField.focus();
  totalField.select();
});
totalField.addEventListener("input", showUncounted);

totalField.addEventListener("keydown", (event) => {
  if (event.key !== "ArrowUp") return;
  event.preventDefault();
  objectField.focus();
  objectField.select();
});

// Enter in the object's field moves on to the total. This listens on the window so that it runs
// after fields/boxes.js, which uses Enter on half a name to go to the matches.
addEventListener("keydown", (event) => {
  if (event.target !== objectField || event.key !== "Enter" || event.defaultPrevented) return;
  event.preventDefault();
  totalField.focus();
});

form.addEventListener("click", ({ target }) => {
  if (target.id === "undo") setHits(hits().slice(0, -1));
  else if (target.id === "afresh") startAfresh();
  else return;
  clearUncounted();
  announceHitsChanged();
});
