// Keeps the GM's screen current. It polls, so it shows changes from any device or command.
//
// The document gets "board-shown" whenever the screen has been drawn or patched.
import { dialog, showToast } from "../shared/messages.js";
import { morph, parseHtml } from "../shared/morph.js";
import { isNavigating, onPageShown } from "../shared/navigation.js";
import { ask, debounced, latestOnly, Refusal } from "../shared/net.js";

const POLL_MS = 1000;
const GOING_ON_MS = 3_600_000;
let nameFilter = "";
let wentOnAt = 0; // When the GM last chose this scene, which may have been idle.

export const board = () => document.querySelector("#board");
export const onBoardShown = (listener) => document.addEventListener("board-shown", listener);
const announce = () => document.dispatchEvent(new Event("board-shown"));

/** A path of the screen's, with the scene or game that it is about and any further values. */
export function inScene(path, values = []) {
  const [start, own] = path.split("?");
  const { scene, rules } = board().dataset;
  const pairs = [own, { scene, rules }, values].flatMap((each) => [...new URLSearchParams(each)]);
  return `${start}?${new URLSearchParams(pairs)}`;
}

/** Makes a change to the page, and scrolls by as much as that has moved `element`. */
export function holdingStill(element, change) {
  const before = element?.getBoundingClientRect().top;
  change();
  if (element?.offsetParent) scrollBy(0, element.getBoundingClientRect().top - before);
}

function showBoard({ html, tableRevision, askedFor }) {
  if (isNavigating() || !board() || askedFor !== inScene("")) return;
  if (tableRevision) board().dataset.tableRevision = tableRevision;
  if (!html) return; // The page has the latest already.
  const inUse = document.activeElement.closest(".card") ?? board().querySelector(".card [open]");
  holdingStill(inUse, () => {
    morph(board(), parseHtml(html).querySelector("#board"));
    announce();
  });
  document.title = [board().dataset.name, "Sunderkit"].filter(Boolean).join(" · ");
}

function showFailure(error) {
  if (error.status === 404 && board()) {
    board().querySelector("#head").classList.remove("shown");
    board().querySelector("#seen").textContent = "This scene has been deleted";
    board().dataset.version = "";
  } else if (error instanceof Refusal) {
    showToast(error.message, "refused");
  }
}

export const refresh = latestOnly(
  async () => {
    if (!board() || isNavigating()) return {};
    const askedFor = inScene("");
    const seen = board().dataset.version;
    const answer = await ask(inScene("/parts/board", { find: nameFilter, seen }));
    const tableRevision = answer.headers.get("Sunder-Table-Revision");
    return { html: await answer.text(), tableRevision, askedFor };
  },
  showBoard,
  showFailure,
);

/** Shows only the objects with this in their name, for a scene that has too many to show. */
export function filterBy(name) {
  nameFilter = name;
  return refresh();
}

/** An idle scene asks whether to go on, in place of its top box, unless the GM has just said so. */
function showIfGoingOn() {
  document.body.classList.toggle("going-on", Date.now() - wentOnAt < GOING_ON_MS);
}

async function poll() {
  showIfGoingOn();
  if (!document.hidden) await refresh();
  setTimeout(poll, POLL_MS);
}

/** On a phone, shows the menu or else the objects, from the top. */
function showMenu(isOpen) {
  document.body.classList.toggle("menu-open", isOpen);
  board()?.querySelector("#menu-button").setAttribute("aria-expanded", isOpen);
  scrollTo(0, 0);
}

// Showing or hiding the scene says which table this page saw, so that the server can refuse it if
// another device has since changed what the players see.
document.addEventListener("press-preparing", ({ detail: press }) => {
  if (press.url === "/api/table") press.url += `?since=${board().dataset.tableRevision}`;
});

function reportDone(source, { action, answer: { summary, notices }, changed }) {
  const place = source.querySelector(".notices");
  if (notices && place) place.textContent = [summary, ...notices].join("\n");
  // A card shows these results itself, so their toast is only read aloud.
  const isOnCard = changed && ["turn", "add"].includes(action);
  // Going to the next shot may pass over someone's act, which the GM must not miss.
  if (notices?.length && !place) showToast([...notices, summary].join(" "), "refused");
  else if (summary) showToast(summary, isOnCard ? "unseen" : "");
}

/** If the focused control has gone, gives the focus to the first of `controls` that is visible. */
function keepFocus(...controls) {
  if (document.activeElement.offsetParent && !dialog.contains(document.activeElement)) return;
  controls.find((each) => each?.offsetParent)?.focus({ preventScroll: true });
}

document.addEventListener("press-done", async ({ target, detail: press }) => {
  if (!board()) return;
  // The card and its neighbours are noted before the redraw, which may remove the card.
  const card = document.getElementById(`object-${press.values.name}`);
  const nearby = [card, card?.nextElementSibling, card?.previousElementSibling];
  const hadFocus = target.contains(document.activeElement) || dialog.contains(target);
  if (dialog.contains(target)) dialog.close();
  reportDone(target, press);
  // What time has brought is on the cards, which a phone's menu covers.
  const hasTimePassed = ["work", "wait", "next-shot"].includes(press.action);
  if (hasTimePassed && document.body.matches(".menu-open")) showMenu(false);
  await refresh();
  if (nameFilter && !document.querySelector(".cards .card")) await filterBy("");
  if (!hadFocus) return;
  const fallbacks = ["#new-attacker", "#menu-button"].map((id) => document.querySelector(id));
  keepFocus(...nearby.map((each) => each?.querySelector("summary")), ...fallbacks);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("#menu-button")) showMenu(!document.body.matches(".menu-open"));
  if (target.closest("[data-show-all]")) filterBy("");
  if (target.closest("[data-go-on]")) {
    wentOnAt = Date.now();
    showIfGoingOn();
    document.querySelector("#object").focus();
  }
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape" || dialog.open || !document.body.matches(".menu-open")) return;
  showMenu(false);
  board()?.querySelector("#menu-button").focus();
});

onPageShown(({ isChosen }) => {
  nameFilter = "";
  wentOnAt = isChosen ? Date.now() : 0;
  showIfGoingOn();
  if (document.body.matches(".menu-open")) showMenu(false);
  if (board()) announce();
});

document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("storage", debounced(refresh, 50));
setTimeout(poll, POLL_MS);
