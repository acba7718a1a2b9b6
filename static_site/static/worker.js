// The web worker that runs Python (engine.py), so that the page stays responsive. engine.js sends
// it the requests.
import about from "../../engine/about.js";
import createPyodideModule from "../../engine/pyodide.asm.js";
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

self.fetch = async (url) => {
  const response = await browserFetch(url).catch(() => Response.error());
  if (!response.ok) {
    fail(downloadError());
    throw downloadError();
  }
  reportProgress(response.clone().body).catch(() => fail(downloadError()));
  // Some hosts do not know WebAssembly's type, and a browser insists on it.
  const headers = { "Content-Type": "application/wasm" };
  return String(url).endsWith(".wasm") ? new Response(response.body, { headers }) : response;
};

async function fetchBundle(name) {
  const { body } = await fetch(engineUrl + name);
  const unpacked = new Response(body.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await unpacked.arrayBuffer().catch(() => Promise.reject(downloadError())));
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

async function start() {
  const [pyodide, app] = await Promise.all([
    loadPyodide({ indexURL: engineUrl, lockFileContents: about.lock, createPyodideModule }),
    fetchBundle("app.bin"),
  ]);
  unpackBundle(pyodide, app);
  pyodide.runPython("import sys; sys.path.insert(0, '/app')");
  return { pyodide, respond: pyodide.pyimport("engine").respond };
}

const started = Promise.race([start(), failed]);
let numpyInstalled;

async function addNumpy() {
  const { pyodide } = await started;
  unpackBundle(pyodide, await fetchBundle("numpy.bin"));
  // Python has cached its listing of /app, which lacks numpy.
  pyodide.runPython("sys.path_importer_cache.pop('/app')");
}

// A message with a `url` is a request for engine.py, and one without asks for numpy to be
// installed.
self.onmessage = async ({ data: { id, url, body, campaign, isQuick } }) => {
  try {
    const { respond } = await started;
    if (url) postMessage({ id, reply: JSON.parse(respond(url, body, campaign, isQuick)) });
    else {
      numpyInstalled ??= addNumpy();
      await numpyInstalled;
      postMessage({ id });
    }
  } catch ({ name, message }) {
    if (!url) numpyInstalled = undefined;
    postMessage({ id, error: { name, message } });
  }
};

started.then(
  () => postMessage({ isReady: true }),
  ({ name, message }) => postMessage({ error: { name, message } }),
);
