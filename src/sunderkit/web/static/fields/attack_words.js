// The pickers under a total, which add words such as "ranged" to one act.
//
// A `phrase` is the `.phrase` form around a total's field and its pickers. Each picker has the
// pattern of its word in `data-word-pattern`, where "{}" stands for the picker's value. One with
// `data-type` is a tap for a damage type.
const pickersOf = (phrase) => [...phrase.querySelectorAll("[data-word-pattern]")];
const isPicked = (picker) => (picker.type === "checkbox" ? picker.checked : picker.value.trim());
const wordOf = (picker) => picker.dataset.wordPattern.replace("{}", () => picker.value.trim());
const isType = (picker) => "type" in picker.dataset;

/** The words that are picked, as the text that the server reads. It is "" if none are. */
export const chosenWords = (phrase) =>
  [...new Set(pickersOf(phrase).filter(isPicked).map(wordOf))].join(", ");

/** Repeats the picked words on their button, which is all that shows while the pickers are shut. */
export function showChosenWords(phrase) {
  const folded = pickersOf(phrase).filter((each) => isPicked(each) && each.closest(".pickers"));
  phrase.querySelector(".chosen").textContent = folded.map(wordOf).join(", ");
}

function clear(picker) {
  if (picker.type === "checkbox") picker.checked = false;
  else picker.value = "";
}

export function clearPickers(phrase) {
  pickersOf(phrase).forEach(clear);
  showChosenWords(phrase);
}

/** Copies the pickers into their place on first use, so that no card need come with its own. */
export function fillPickers(place) {
  if (place.firstChild) return;
  place.append(document.querySelector("template.attack-words").content.cloneNode(true));
}

/** Picks in one phrase the words that are picked in another. */
export function copyWords(from, to) {
  fillPickers(to.querySelector(".word-pickers"));
  for (const picker of pickersOf(from).filter(isPicked)) {
    const isSame = (each) => each.dataset.wordPattern === picker.dataset.wordPattern;
    const twin = pickersOf(to).find(isType(picker) ? isType : isSame);
    if (twin.type === "checkbox") twin.checked = true;
    else twin.value ||= isType(picker) ? wordOf(picker) : picker.value;
  }
  showChosenWords(to);
}

document.addEventListener("input", ({ target }) => {
  const phrase = target.closest(".phrase");
  if (!phrase) return;
  // An act has one damage type, however it is picked.
  if (isType(target))
    pickersOf(phrase)
      .filter((each) => isType(each) && each !== target)
      .forEach(clear);
  showChosenWords(phrase);
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-words]");
  if (!button) return;
  const place = button.closest(".phrase").querySelector(".word-pickers");
  fillPickers(place);
  place.hidden = !place.hidden;
  button.ariaExpanded = String(!place.hidden);
});
