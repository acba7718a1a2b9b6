// The attack words for one swing, which are sent apart from its total. They come from the game.
const pickersOf = (phrase) => [...phrase.querySelectorAll("[data-form]")];

export const wordsOf = (phrase) =>
  pickersOf(phrase)
    .filter((picker) => (picker.type === "checkbox" ? picker.checked : picker.value.trim()))
    .map((picker) => picker.dataset.form.replace("{}", () => picker.value.trim()))
    .join(", ");

export function showChosen(phrase) {
  const words = wordsOf(phrase);
  phrase.querySelector(".chosen").textContent = words && `· ${words}`;
}

export function clearPickers(phrase) {
  for (const picker of pickersOf(phrase)) {
    if (picker.type === "checkbox") picker.checked = false;
    else picker.value = "";
  }
  showChosen(phrase);
}

export function fillPickers(details) {
  if (details.querySelector(".pickers")) return;
  details.append(document.getElementById(details.dataset.fill).content.cloneNode(true));
}

document.addEventListener("input", ({ target }) => {
  const phrase = target.closest(".phrase");
  if (phrase) showChosen(phrase);
});

// The toggle event does not bubble, so it is caught on its way down.
document.addEventListener(
  "toggle",
  ({ target }) => target.open && target.dataset.fill && fillPickers(target),
  true,
);
