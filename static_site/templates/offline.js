// The service worker: it keeps one whole build, and answers from it with or without a connection.
const OURS = `sunderkit ${registration.scope} `;
const CACHE = `${OURS}{{ version }}`;
const FILES = {{ files | tojson }};

async function keepAll() {
  // A file in the build's own folder never changes, so the browser's copy of it will do.
  const fresh = (file) =>
    new Request(file, { cache: file.startsWith("{{ folder }}/") ? "default" : "reload" });
  await caches.delete(CACHE); // If this build was here before, it is now the newest.
  await (await caches.open(CACHE)).addAll(FILES.map(fresh));
  await skipWaiting();
}

async function dropOlder() {
  // They are listed in the order made, and a newer one may be filling.
  const ours = (await caches.keys()).filter((name) => name.startsWith(OURS));
  const older = ours.slice(0, Math.max(0, ours.indexOf(CACHE)));
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function answer(request) {
  const url = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  // A page that was opened from the build before may still be loading that one's files.
  const cacheName = request.mode === "navigate" ? CACHE : undefined;
  return (await caches.match(url, { cacheName, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(keepAll()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  event.respondWith(answer(event.request));
  if (event.request.mode === "navigate") event.waitUntil(dropOlder());
});
