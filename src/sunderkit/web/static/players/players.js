// Keeps the players' view current, and finds the server again by itself.
// The server holds one tab's request until there is news, and that tab wakes the browser's others.
// They poll meanwhile: a browser has only six connections to a host, and the GM's tab may need one.
const PAUSE_MS = 400;
const AFTER_NEWS_MS = 100; // So that the GM's page can redraw before every player asks again.
const PATIENCE_MS = 8_000;

const view = document.querySelector("#view");
const news = document.querySelector("#news");
const offline = document.querySelector("#offline");
const tabs = new BroadcastChannel("sunder-players");
let shown = "";
let timer;
let asking;

const struckCards = () => [...view.querySelectorAll(".struck")];
const hitOn = ({ dataset }) => `${dataset.hits} ${dataset.name}`;

/** A card stays struck for a while, but is shaken and announced once for each hit. */
function show(html) {
  const told = new Set(struckCards().map(hitOn));
  view.innerHTML = html;
  const fresh = struckCards().filter((card) => !told.has(hitOn(card)));
  for (const card of fresh) card.classList.add("shaken");
  if (fresh.length || !struckCards().length) {
    news.textContent = fresh.map((card) => `${card.dataset.name} is hit.`).join(" ");
  }
}

async function refresh() {
  clearTimeout(timer);
  asking?.abort();
  const mine = new AbortController();
  asking = mine;
  timer = setTimeout(() => mine.abort(), PATIENCE_MS);
  let heard = false;
  let nextAt = performance.now() + PAUSE_MS;
  try {
    const headers = { "If-None-Match": shown };
    const answer = await fetch("/players/board", {
      headers,
      cache: "no-store",
      signal: mine.signal,
    });
    if (answer.ok) {
      show(await answer.text());
      shown = answer.headers.get("ETag");
      tabs.postMessage(shown);
      nextAt = performance.now() + AFTER_NEWS_MS;
    }
    heard = answer.ok || answer.status === 304;
  } catch {
    // The banner says so, and the next try follows.
  }
  if (asking !== mine) return;
  asking = undefined;
  offline.hidden = heard;
  clearTimeout(timer);
  timer = setTimeout(refresh, nextAt - performance.now());
}

tabs.addEventListener("message", ({ data: tag }) => asking || tag === shown || refresh());
// A phone that slept may be waiting on a connection that is dead without saying so.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
refresh();
