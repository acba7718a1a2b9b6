// The web worker that runs Python (engine.py), so that the page stays responsive. engine.js sends
// it the requests.
import about from "../../engine/about.js";
import { loadPyodide } from "../../engine/pyodide.js";

const engineUrl = new URL("../../engine/", import.meta.url).href;
const browserFetch = fetch;
let bytesLoaded = 0;
let fail;

// Pyodide only logs a failed download, and then waits for ever. So `fetch` is replaced below with
// one that rejects this promise, and that also reports progress.
const failed = new Promise((_, reject) => {
  fail = reject;
});

async function reportProgress(body) {
  for (const reader = body.getReader(); ; ) {
    const { value } = await reader.read();
    if (!value) return;
    bytesLoaded += value.length;
    postMessage({ progress: bytesLoaded / about.bytes });
  }
}

const downloadError = () => Object.assign(new Error("A download failed."), { name: "Lost" });

// A failed download is reported once, through `failed`. Pyodide may not yet be waiting for it.
addEventListener("unhandledrejection", (event) => {
  if (event.reason?.name === "Lost") event.preventDefault();
});

self.fetch = async (url) => {
  const response = await browserFetch(url).catch(() => Response.error());
  if (!response.ok) {
    fail(downloadError());
    throw downloadError();
  }
  reportProgress(response.clone().body).catch(() => fail(downloadError()));
  // Some hosts do not know WebAssembly's type, and a browser insists on it. The rest is gzipped.
  return String(url).endsWith(".wasm")
    ? new Response(response.body, { headers: { "Content-Type": "application/wasm" } })
    : new Response(response.body.pipeThrough(new DecompressionStream("gzip")));
};

const lost = () => Promise.reject(downloadError());

async function fetchBundle(name) {
  const response = await fetch(engineUrl + name);
  return new Uint8Array(await response.arrayBuffer().catch(lost));
}

/** Writes a bundle's files under /app. `_write_bundle` in packing.py describes the format. */
function unpackBundle({ FS }, bytes) {
  let offset = bytes.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, offset)))) {
    FS.mkdirTree(`/app/${name}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`/app/${name}`, bytes.subarray(offset, offset + size), { canOwn: true });
    offset += size;
  }
}

/**
 * Gives libraries the addresses that Python itself has for two of its functions.
 *
 * In WebKit an exported function is another object than its entry in the table, so Emscripten gives
 * it a second address. msgspec compares these two with a class's own, and if they differ it writes
 * a dataclass's class variables as fields. Both objects have the function's index as their `name`.
 */
function mendFunctionAddresses(module) {
  for (const symbol of ["PyObject_GenericGetAttr", "PyObject_GenericSetAttr"]) {
    const [entry, { name }] = [module.GOT[symbol], module[`_${symbol}`]];
    for (let address = 0; address < entry.value; address++) {
      if (module.wasmTable.get(address)?.name === name) entry.value = address;
    }
  }
}

async function start() {
  // These two are imported here and not above, so that the large downloads begin without them.
  const runtime = import("../../engine/pyodide.asm.js").catch(lost);
  const [pyodide, app, { WorkingFolder }] = await Promise.all([
    loadPyodide({
      indexURL: engineUrl,
      stdLibURL: `${engineUrl}stdlib.bin`,
      lockFileContents: about.lock,
      createPyodideModule: async (settings) => (await runtime).default(settings),
    }),
    fetchBundle("app.bin"),
    import("./working_folder.js").catch(lost),
  ]);
  mendFunctionAddresses(pyodide._module);
  unpackBundle(pyodide, app);
  const folder = new WorkingFolder(pyodide.FS);
  // Nothing that the imports make is garbage, so looking for it would only slow the start.
  pyodide.runPython("import gc, sys; gc.disable(); sys.path.insert(0, '/app')");
  const engine = pyodide.pyimport("engine").Engine(folder.path, self.name === "quick");
  pyodide.runPython("gc.freeze(); gc.enable()");
  return { pyodide, engine, folder };
}

const started = Promise.race([start(), failed]);
let numpyInstalled;

async function addNumpy() {
  const { pyodide } = await started;
  unpackBundle(pyodide, await fetchBundle("numpy.bin"));
  // Python has cached its listing of /app, which lacks numpy.
  pyodide.runPython("sys.path_importer_cache.pop('/app')");
}

function runPython(engine, request) {
  const reply = engine.respond(request);
  try {
    return reply.toJs({ dict_converter: Object.fromEntries, create_pyproxies: false });
  } finally {
    reply.destroy();
  }
}

/** A 507, which keeps a press in the page's queue until the browser can store it. */
function storageFailure({ name }) {
  const detail =
    name === "QuotaExceededError"
      ? "It is not stored, as this browser has no room left. Free some space on the device."
      : "It is not stored, as this browser forbids that. Leave any private window, or allow this site's data.";
  return { status: 507, headers: [], body: JSON.stringify({ detail }) };
}

/**
 * Answers a request from the latest stored data. A change is answered only once it is stored.
 *
 * If another tab stores a change meanwhile, this one is dropped and made again on top of that. So
 * no lock is needed, which a tab that the browser has frozen could hold for ever.
 */
async function respond(request) {
  const { engine, folder } = await started;
  for (;;) {
    // Figures and odds need no storage, so a question is answered even if it cannot be read.
    const failure = await folder.catchUp().catch((error) => error);
    const reply = runPython(engine, request);
    if (reply.status >= 400 || !folder.hasChanged) return reply;
    try {
      if (failure) throw failure;
      if (await folder.store()) return reply;
    } catch (error) {
      return storageFailure(error);
    }
  }
}

// A message without a request asks for numpy to be installed.
self.onmessage = async ({ data: { id, request } }) => {
  try {
    if (request) postMessage({ id, reply: await respond(request) });
    else {
      numpyInstalled ??= addNumpy();
      await numpyInstalled;
      postMessage({ id });
    }
  } catch ({ name, message }) {
    if (!request) numpyInstalled = undefined;
    postMessage({ id, error: { name, message } });
  }
};

started.then(
  () => postMessage({ isReady: true }),
  ({ name, message }) => postMessage({ error: { name, message } }),
);
