// The pickers under a total, which add attack words such as "ranged" to one swing.
//
// A `phrase` is the `.phrase` element around a total's field and its pickers. Each picker has the
// pattern of its word in `data-word-pattern`, where "{}" stands for the picker's value.
const pickersOf = (phrase) => [...phrase.querySelectorAll("[data-word-pattern]")];

/** The words that are picked, as the text that the server reads. It is "" if none are. */
export const chosenWords = (phrase) =>
  pickersOf(phrase)
    .filter((picker) => (picker.type === "checkbox" ? picker.checked : picker.value.trim()))
    .map((picker) => picker.dataset.wordPattern.replace("{}", () => picker.value.trim()))
    .join(", ");

/**
 * Repeats the picked words in the summary line, which is all that shows while the pickers are shut.
 */
export function showChosenWords(phrase) {
  const words = chosenWords(phrase);
  phrase.querySelector(".chosen").textContent = words && `· ${words}`;
}

export function clearPickers(phrase) {
  for (const picker of pickersOf(phrase)) {
    if (picker.type === "checkbox") picker.checked = false;
    else picker.value = "";
  }
  showChosenWords(phrase);
}

/**
 * Copies the pickers into a <details> on first use, so that each card need not come with its own.
 */
export function fillPickers(details) {
  if (details.querySelector(".pickers")) return;
  details.append(document.getElementById(details.dataset.pickerTemplate).content.cloneNode(true));
}

document.addEventListener("input", ({ target }) => {
  const phrase = target.closest(".phrase");
  if (phrase) showChosenWords(phrase);
});

// The toggle event does not bubble, so it is caught on its way down.
document.addEventListener(
  "toggle",
  ({ target }) => target.open && target.dataset.pickerTemplate && fillPickers(target),
  true,
);
