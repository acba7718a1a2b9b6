// The service worker: it keeps one whole build, and answers from it with or without a connection.
const OURS = `sunderkit ${registration.scope} `;
const CACHE = `${OURS}{{ version }}`;
const FILES = {{ files | tojson }};

async function keepAll() {
  // A file in the build's own folder never changes, so the browser's copy of it will do.
  const fresh = (file) =>
    new Request(file, { cache: file.startsWith("{{ folder }}/") ? "default" : "reload" });
  await (await caches.open(CACHE)).addAll(FILES.map(fresh));
  await skipWaiting();
}

async function dropOlder() {
  const older = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const url = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  return (await caches.match(url, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(dropOlder()));
addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
