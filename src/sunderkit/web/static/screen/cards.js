// Opening and shutting cards, and their tabs. A card sends "tab-opened" when a tab opens.
import { onPageShown } from "../shared/navigation.js";
import { board, filterBy, holdingStill } from "./board.js";

const isNarrow = matchMedia("(max-width: 63.99rem)");

let lastOpened;

export const cardOf = (id) => document.getElementById(`object-${id}`);
export const totalBoxOf = (card) => card.querySelector(".act [name=text]");

/** The card that was opened last, if it is still open and its object is still in the way. */
export const cardInUse = () =>
  lastOpened?.matches(".cards .card:not(.through):has(> [open])") ? lastOpened : undefined;

/** Opens a card. On a phone, any other is shut. */
export function openCard(card) {
  lastOpened = card;
  const others = isNarrow.matches ? document.querySelectorAll(".cards .card > [open]") : [];
  holdingStill(card, () => {
    for (const details of others) details.open = false;
    card.firstElementChild.open = true;
  });
}

/** Scrolls no further than it takes to show a card's bar, last result and box. */
function bringIntoView(card) {
  card.querySelector(".entry").scrollIntoView({ block: "nearest" });
  card.querySelector("summary").scrollIntoView({ block: "nearest" });
}

/** Opens a card with the cursor in its box, ready for a total. */
export function workOn(card) {
  openCard(card);
  if (!card.matches(".through")) totalBoxOf(card).focus({ preventScroll: true });
  bringIntoView(card);
}

/** The card of an object, which in a very large scene may first have to be found by its name. */
export async function findCard({ id, name }) {
  if (!cardOf(id)) await filterBy(name);
  return cardOf(id);
}

/** Shows one of a card's tabs, or none if `tab` is "". */
export function showTab(card, tab) {
  card.dataset.tab = tab;
  for (const button of card.querySelectorAll("[data-opens]")) {
    button.ariaExpanded = String(button.dataset.opens === tab);
  }
  if (tab) card.dispatchEvent(new Event("tab-opened", { bubbles: true }));
}

document.addEventListener("click", (event) => {
  const card = event.target.closest(".card");
  const tab = event.target.closest("[data-opens]")?.dataset.opens;
  if (tab) showTab(card, card.dataset.tab === tab ? "" : tab);
  const line = event.target.closest(".card > details > summary");
  if (!line) return;
  const isPreview = card.closest("#preview");
  if (line.parentElement.open && !isPreview) return; // The browser shuts it.
  event.preventDefault();
  workOn(card);
});

// A phone's keyboard comes up after the box has the focus, and takes the lower part of the view.
visualViewport?.addEventListener("resize", () => {
  const box = document.activeElement;
  if (box.matches(".act [name=text]")) bringIntoView(box.closest(".card"));
});

onPageShown(() => {
  const likeliest = board() && cardOf(board().dataset.likeliest);
  if (likeliest && !document.querySelector(".cards [open]")) openCard(likeliest);
});
