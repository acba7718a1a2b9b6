// Keeps the players' view current, and finds the server again by itself.
// It asks again and again rather than holding a stream open: a browser has only six connections
// to a host, and the GM's tab may need one of them.
const PAUSE_MS = 400;
const PATIENCE_MS = 8_000;

const view = document.querySelector("#view");
const news = document.querySelector("#news");
const offline = document.querySelector("#offline");
let shown = "";
let timer;
let asking;

function show(html) {
  view.innerHTML = html;
  const struck = [...view.querySelectorAll(".struck")];
  news.textContent = struck.map((card) => `${card.dataset.name} is hit.`).join(" ");
}

async function refresh() {
  clearTimeout(timer);
  asking?.abort();
  const mine = new AbortController();
  asking = mine;
  timer = setTimeout(() => mine.abort(), PATIENCE_MS);
  let heard = false;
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
    }
    heard = answer.ok || answer.status === 304;
  } catch {
    // The banner says so, and the next try follows.
  }
  if (asking !== mine) return;
  offline.hidden = heard;
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE_MS);
}

// A phone that slept may be waiting on a connection that is dead without saying so.
document.addEventListener("visibilitychange", () => document.hidden || refresh());
refresh();
