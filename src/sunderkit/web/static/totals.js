// Plan's box for a called-out total. Each hit is an entry in the history, so Back undoes it.
import { ask } from "./net.js";
import {
  entered,
  form,
  hits,
  holdToItsName,
  objectField,
  setHits,
  startAfresh,
  thingNow,
} from "./question.js";

export const total = document.querySelector("#total");
const refusal = form.querySelector(".striking > .error");
let inOrder = Promise.resolve();

const struck = () => form.dispatchEvent(new Event("struck"));

export function clearRefusal() {
  refusal.textContent = "";
  total.ariaInvalid = null;
}

async function strike(text, thing) {
  try {
    const query = entered();
    query.set("total", text);
    const { hit } = await (await ask(`/parts/hit?${query}`)).json();
    if (thing !== thingNow())
      throw Object.assign(new Error("The object changed."), { status: 409 });
    setHits([...hits(), hit]);
    struck();
  } catch (error) {
    const why = error.status ? error.message : "No answer came. Press Hit again.";
    refusal.textContent += `${refusal.textContent && "\n"}“${text}” was not counted. ${why}`;
    if (total.value) return;
    total.value = text;
    total.ariaInvalid = "true";
    // Typing replaces it, and Enter sends it again.
    if (total === document.activeElement) total.select();
  }
}

total.form.addEventListener("submit", (event) => {
  event.preventDefault();
  const [text, thing] = [total.value.trim(), thingNow()];
  total.focus();
  if (!text) return;
  total.value = "";
  clearRefusal();
  holdToItsName();
  inOrder = inOrder.then(() => strike(text, thing));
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
