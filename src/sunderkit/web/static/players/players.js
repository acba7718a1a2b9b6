// Keeps the players' view current, and reconnects by itself.
//
// Each tab polls for the board. A browser has only six connections to a host and the GM's tab may
// need one, so the server holds just one tab's request open until there is news. That tab then
// tells the browser's other tabs to ask at once.
const PAUSE_MS = 400;
const AFTER_NEWS_MS = 100; // So that the GM's page can redraw before every player asks again.
const TIMEOUT_MS = 8_000;

const view = document.querySelector("#view");
const news = document.querySelector("#news");
const offline = document.querySelector("#offline");
const tabs = new BroadcastChannel("sunder-players");
let shownEtag = "";
let timer;
let currentRequest;

const struckCards = () => [...view.querySelectorAll(".struck")];
const hitKeyOf = ({ dataset }) => `${dataset.hits} ${dataset.name}`;

/**
 * Shows a new board. A card has the class `struck` for some seconds after a hit, which may span
 * several boards, but it is shaken and announced only once for each hit.
 */
function show(html) {
  const announced = new Set(struckCards().map(hitKeyOf));
  view.innerHTML = html;
  const newlyStruck = struckCards().filter((card) => !announced.has(hitKeyOf(card)));
  for (const card of newlyStruck) card.classList.add("shaken");
  if (newlyStruck.length || !struckCards().length) {
    news.textContent = newlyStruck.map((card) => `${card.dataset.name} is hit.`).join(" ");
  }
}

/** Asks for the board, in place of any request under way, and schedules the next request. */
async function refresh() {
  clearTimeout(timer);
  currentRequest?.abort();
  const request = new AbortController();
  currentRequest = request;
  timer = setTimeout(() => request.abort(), TIMEOUT_MS);
  let isConnected = false;
  let nextAt = performance.now() + PAUSE_MS;
  try {
    const headers = { "If-None-Match": shownEtag };
    const answer = await fetch("/players/board", {
      headers,
      cache: "no-store",
      signal: request.signal,
    });
    if (answer.ok) {
      show(await answer.text());
      shownEtag = answer.headers.get("ETag");
      tabs.postMessage(shownEtag);
      nextAt = performance.now() + AFTER_NEWS_MS;
    }
    isConnected = answer.ok || answer.status === 304;
  } catch {
    // No answer came. The banner is shown below, and the next request is scheduled as usual.
  }
  if (currentRequest !== request) return;
  currentRequest = undefined;
  offline.hidden = isConnected;
  clearTimeout(timer);
  timer = setTimeout(refresh, nextAt - performance.now());
}

tabs.addEventListener("message", ({ data: etag }) => {
  if (!currentRequest && etag !== shownEtag) refresh();
});

// After a phone has slept, its request may be on a dead connection that will never report an error.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
refresh();
