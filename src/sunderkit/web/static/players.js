// Keeps the players' view current, and finds the server again by itself.
const SILENCE_MS = 40_000;
const FLASH_MS = 2_500;

const view = document.querySelector("#view");
const offline = document.querySelector("#offline");
let source;
let timer;

const cards = () => [...view.querySelectorAll("[data-hits]")];

function show(html) {
  const before = new Map(cards().map((card) => [card.dataset.name, Number(card.dataset.hits)]));
  view.innerHTML = html;
  document.querySelector("#news").textContent = "";
  for (const card of cards()) {
    if (Number(card.dataset.hits) > before.get(card.dataset.name)) {
      card.classList.add("struck");
      document.querySelector("#news").textContent = `${card.dataset.name} is hit.`;
      setTimeout(() => card.classList.remove("struck"), FLASH_MS);
    }
  }
}

function heard() {
  offline.hidden = true;
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE_MS);
}

function lost() {
  offline.hidden = false;
  source.close();
  clearTimeout(timer);
  timer = setTimeout(connect, 1000);
}

function connect() {
  source?.close();
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE_MS);
  source = new EventSource("/players/events");
  source.addEventListener("message", (event) => {
    heard();
    show(event.data);
  });
  source.addEventListener("ping", heard);
  source.addEventListener("error", lost);
}

// A phone that slept may hold a connection that is dead without saying so.
document.addEventListener("visibilitychange", () => document.hidden || connect());
connect();
