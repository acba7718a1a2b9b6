// Pickers that write a phrase, and the object finder. The words come from the game.
import { ask, debounced, latestOnly } from "./net.js";

const textOf = (phrase) => phrase.querySelector("input[name]");

function chosen(phrase) {
  return [...phrase.querySelectorAll("[data-form]")]
    .filter((picker) => (picker.type === "checkbox" ? picker.checked : picker.value.trim()))
    .map((picker) => ({
      words: picker.dataset.form.replace("{}", () => picker.value.trim()),
      leads: "leads" in picker.dataset,
    }));
}

/** A field's text, with the words of its pickers unless those are sent apart from it. */
export function phraseOf(field) {
  const phrase = field.closest(".phrase:not(.apart)");
  const typed = field.value.trim();
  if (!phrase || field !== textOf(phrase) || !typed) return typed;
  const words = (leads) =>
    chosen(phrase)
      .filter((c) => c.leads === leads)
      .map((c) => c.words);
  return [[...words(true), typed].join(" "), ...words(false)].join(", ");
}

export const wordsOf = (phrase) =>
  chosen(phrase)
    .map((each) => each.words)
    .join(", ");

export function showChosen(phrase) {
  const words = wordsOf(phrase);
  phrase.querySelector(".chosen").textContent = words && `· ${words}`;
}

export function clearPickers(phrase) {
  for (const picker of phrase.querySelectorAll("[data-form]")) {
    if (picker.type === "checkbox") picker.checked = false;
    else picker.value = "";
  }
  showChosen(phrase);
}

export function fillPickers(details) {
  if (details.querySelector(".pickers")) return;
  details.append(document.getElementById(details.dataset.fill).content.cloneNode(true));
}

const searches = new WeakMap();

export function search(finder) {
  if (!searches.has(finder)) {
    const text = textOf(finder);
    const find = async () => {
      const query = { rules: finder.dataset.rules, typed: text.value, phrase: phraseOf(text) };
      return [query.phrase, await (await ask(`/parts/find?${new URLSearchParams(query)}`)).text()];
    };
    const show = ([phrase, html]) => {
      finder.dataset.found = phrase;
      finder.querySelector(".found").innerHTML = html.trim();
    };
    searches.set(finder, debounced(latestOnly(find, show), 80));
  }
  searches.get(finder)();
}

document.addEventListener("input", ({ target }) => {
  const phrase = target.closest(".phrase");
  if (phrase) showChosen(phrase);
  if (phrase?.matches(".finder")) search(phrase);
});

document.addEventListener("click", ({ target }) => {
  const match = target.closest("[data-match]");
  if (!match) return;
  const finder = match.closest(".finder");
  textOf(finder).value = match.dataset.match;
  textOf(finder).dispatchEvent(new Event("input", { bubbles: true }));
  // The match is about to vanish, and the text field would call up a phone's keyboard again.
  (finder.closest("form").querySelector("button.primary") ?? finder.querySelector("summary")).focus(
    {
      preventScroll: true,
    },
  );
});

const isStillOffering = (finder) =>
  finder.dataset.found === phraseOf(textOf(finder)) && finder.querySelector(".matches:first-child");

document.addEventListener("keydown", (event) => {
  const finder = event.target.closest(".finder");
  // Enter on half a name goes to its matches, since there is nothing to send yet.
  const isUnfinished = finder && event.target === textOf(finder) && isStillOffering(finder);
  const step = { ArrowDown: 1, ArrowUp: -1, Enter: isUnfinished && 1 }[event.key];
  const stops = finder ? [textOf(finder), ...finder.querySelectorAll("[data-match]")] : [];
  if (!step || !stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
});

// The toggle event does not bubble, so it is caught on its way down.
document.addEventListener(
  "toggle",
  ({ target }) => {
    if (!target.open) return;
    if (target.dataset.fill) fillPickers(target);
    target.querySelectorAll(".finder").forEach(search);
  },
  true,
);
