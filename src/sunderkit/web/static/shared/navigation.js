// Moves between the GM's pages without a reload, which on the static site would restart Python.
//
// The document gets "page-shown" for each page. Its `detail.isChosen` says that the GM has just
// followed a link to it, as against opening an address.
import { addressOf, pathOf } from "./addresses.js";
import { dialog, showFailure } from "./messages.js";
import { morph, parseHtml } from "./morph.js";
import { ask, request } from "./net.js";

const NOT_THE_GMS_PAGES = ["/notice", "/players"];
const page = document.querySelector("#page");
let shownPath = "/";
let awaitedPath; // The path that has been asked for, until it is shown.

const withoutFragment = (path) => path.split("#")[0];

/** The path of the page that is shown, without its query. */
export const currentPage = () => shownPath.split(/[?#]/)[0];
export const currentQuery = () => new URLSearchParams(withoutFragment(shownPath).split("?")[1]);
export const isNavigating = () => awaitedPath !== undefined;
export const onPageShown = (listener) =>
  document.addEventListener("page-shown", ({ detail }) => listener(detail));

/** Gives the page that is shown another path, as when its scene has just been stored. */
export function renamePage(path) {
  shownPath = path;
  history.replaceState(null, "", addressOf(path));
}

/** Scrolls to the element with an id, and opens any fold around it. */
function showAnchor(id) {
  const anchor = id && document.getElementById(id);
  if (!anchor) return;
  anchor.closest("details")?.setAttribute("open", "");
  anchor.scrollIntoView();
}

function announce(isChosen) {
  showAnchor(shownPath.split("#")[1]);
  document.dispatchEvent(new CustomEvent("page-shown", { detail: { isChosen } }));
}

function showHtml(html) {
  const wanted = html.querySelector("#page");
  document.title = html.querySelector("title").textContent;
  dialog.close();
  // One screen is patched into another, so that what is typed in the top box stays there.
  if (page.querySelector("#board") && wanted.querySelector("#board")) morph(page, wanted);
  else page.replaceChildren(...wanted.childNodes);
  scrollTo(0, 0);
}

/**
 * Shows the page at a path.
 *
 * @param isNew Whether it is a new step in the browser's history. If not, the address stays.
 */
export async function goTo(path, { isNew = true } = {}) {
  awaitedPath = path;
  try {
    const response = await request(withoutFragment(path));
    const html = parseHtml(await response.text());
    if (awaitedPath !== path) return;
    // The page that asks for the GM's secret has styles of its own.
    if (response.status === 401) return location.assign(addressOf(path));
    if (!html.querySelector("#page")) throw new Error("No page came.");
    if (isNew) history.pushState(null, "", addressOf(path));
    [shownPath, awaitedPath] = [path, undefined];
    showHtml(html);
    announce(isNew);
  } catch (error) {
    if (awaitedPath === path) awaitedPath = undefined;
    showFailure(error);
  }
}

/** Saves the file at a path, under the name that the app gives it. */
export async function download(path) {
  const response = await ask(path);
  const [, name] = response.headers.get("Content-Disposition").split("''");
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function followLink(event) {
  const link = event.target.closest("a[href]");
  const isPlain = !(event.metaKey || event.ctrlKey || event.shiftKey || event.altKey);
  if (!link || link.target || !isPlain || event.defaultPrevented) return;
  const path = link.dataset.path ?? link.getAttribute("href");
  if (!/^[/#]/.test(path) || NOT_THE_GMS_PAGES.includes(path)) return;
  event.preventDefault();
  if (path.startsWith("#")) showAnchor(path.slice(1));
  else if (link.hasAttribute("download")) download(path).catch(showFailure);
  else goTo(path);
}

/**
 * Starts the GM's pages.
 *
 * @param isPlaceholder Whether the HTML that the browser loaded only stands in for the page at its
 *   address, as on the static site.
 */
export function start({ isPlaceholder = false } = {}) {
  shownPath = pathOf(location);
  document.addEventListener("click", followLink);
  addEventListener("popstate", () => goTo(pathOf(location), { isNew: false }));
  // The server never sees a fragment, so it has not drawn a question that is in one.
  const isQuestionUnseen = /^#\w+=/.test(location.hash);
  if (isPlaceholder || isQuestionUnseen) goTo(shownPath, { isNew: false });
  else announce(false);
}
