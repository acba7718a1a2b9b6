// The service worker: it keeps one whole build, and answers from it with or without a connection.
const CACHE_PREFIX = `sunderkit ${registration.scope} `;
const CACHE = `${CACHE_PREFIX}{{ version }}`;
const ASSETS = "{{ folder }}/";
const FILES = {{ files | tojson }};

/** Fetches one of this build's files, and fails if the host gives another build's. */
async function download(file) {
  // A file in the hashed assets folder never changes, so the browser's HTTP cache may supply it.
  const isAsset = file.startsWith(ASSETS);
  const response = await fetch(file, { cache: isAsset ? "default" : "reload" });
  if (!response.ok) throw new Error(`${file} did not download.`);
  // Every other file names the assets that it needs. During an upload, or from its own cache, a
  // host may still give the last build's, whose assets this worker would not have.
  if (!isAsset && !(await response.clone().text()).includes(ASSETS)) {
    throw new Error(`${file} is of another build.`);
  }
  // A browser will not open a page from a response that was redirected, so this is a plain copy.
  return new Response(await response.blob(), { headers: response.headers });
}

async function cacheThisBuild() {
  const responses = await Promise.all(FILES.map(download));
  // After a return to an earlier build, its cache is made anew so that it counts as the newest.
  await caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  await Promise.all(FILES.map((file, index) => cache.put(file, responses[index])));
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
  const options = { cacheName: request.mode === "navigate" ? CACHE : undefined, ignoreVary: true };
  // Some hosts redirect a page's address to one without ".html".
  const kept = (await caches.match(url, options)) ?? (await caches.match(`${url}.html`, options));
  return kept ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(cacheThisBuild()));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  event.respondWith(respond(event.request));
  if (event.request.mode === "navigate") event.waitUntil(deleteOlderCaches());
});
