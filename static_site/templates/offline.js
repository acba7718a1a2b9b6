// The service worker: it keeps one whole build, and answers from it with or without a connection.
const CACHE_PREFIX = `sunderkit ${registration.scope} `;
const CACHE = `${CACHE_PREFIX}{{ version }}`;
const FILES = {{ files | tojson }};

async function cacheThisBuild() {
  // A file in the hashed assets folder never changes, so the browser's HTTP cache may supply it.
  const requestFor = (file) =>
    new Request(file, { cache: file.startsWith("{{ folder }}/") ? "default" : "reload" });
  // After a return to an earlier build, its cache is made anew so that it counts as the newest.
  await caches.delete(CACHE);
  await (await caches.open(CACHE)).addAll(FILES.map(requestFor));
  await skipWaiting();
}

async function deleteOlderCaches() {
  // Caches are listed oldest first. Any after this one belongs to a build that is being installed.
  const ours = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  const older = ours.slice(0, Math.max(0, ours.indexOf(CACHE)));
  await Promise.all(older.map((name) => caches.delete(name)));
}

async function respond(request) {
  const url = request.url.replace(/(index\.html)?([?#].*)?$/, "");
  // A page always comes from this build. Any other file may come from an older cache too, since a
  // page that was opened before the update may still be loading its own build's files.
  const cacheName = request.mode === "navigate" ? CACHE : undefined;
  return (await caches.match(url, { cacheName, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(cacheThisBuild()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  event.respondWith(respond(event.request));
  if (event.request.mode === "navigate") event.waitUntil(deleteOlderCaches());
});
