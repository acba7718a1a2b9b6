// Runs the Python, so that the page never waits on it.
import about from "../../engine/about.js";
import createPyodideModule from "../../engine/pyodide.asm.js";
import { loadPyodide } from "../../engine/pyodide.js";

const home = new URL("../../engine/", import.meta.url).href;
const download = fetch;
let loaded = 0;
let fail;
// Pyodide only logs a failed download, and then waits for ever.
const failed = new Promise((_, reject) => {
  fail = reject;
});

async function count(body) {
  for (const reader = body.getReader(); ; ) {
    const { value } = await reader.read();
    if (!value) return;
    loaded += value.length;
    postMessage({ progress: loaded / about.bytes });
  }
}

const lost = () => Object.assign(new Error("A download failed."), { name: "Lost" });

self.fetch = async (url) => {
  const response = await download(url).catch(() => Response.error());
  if (!response.ok) {
    fail(lost());
    throw lost();
  }
  count(response.clone().body).catch(() => fail(lost()));
  // Some hosts do not know WebAssembly's type, and a browser insists on it.
  const headers = { "Content-Type": "application/wasm" };
  return String(url).endsWith(".wasm") ? new Response(response.body, { headers }) : response;
};

async function bundle(name) {
  const { body } = await fetch(home + name);
  const unpacked = new Response(body.pipeThrough(new DecompressionStream("gzip")));
  return new Uint8Array(await unpacked.arrayBuffer().catch(() => Promise.reject(lost())));
}

function install({ FS }, bytes) {
  let at = bytes.indexOf(10) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)))) {
    FS.mkdirTree(`/app/${name}`.replace(/\/[^/]*$/, ""));
    FS.writeFile(`/app/${name}`, bytes.subarray(at, at + size), { canOwn: true });
    at += size;
  }
}

async function start() {
  const [pyodide, app] = await Promise.all([
    loadPyodide({ indexURL: home, lockFileContents: about.lock, createPyodideModule }),
    bundle("app.bin"),
  ]);
  install(pyodide, app);
  pyodide.runPython("import sys; sys.path.insert(0, '/app')");
  return { pyodide, respond: pyodide.pyimport("engine").respond };
}

const started = Promise.race([start(), failed]);
let numpy;

async function addNumpy() {
  const { pyodide } = await started;
  install(pyodide, await bundle("numpy.bin"));
  pyodide.runPython("sys.path_importer_cache.pop('/app')");
}

self.onmessage = async ({ data: { id, url, body, campaign, isQuick } }) => {
  try {
    const { respond } = await started;
    if (url) postMessage({ id, reply: JSON.parse(respond(url, body, campaign, isQuick)) });
    else {
      numpy ??= addNumpy();
      await numpy;
      postMessage({ id });
    }
  } catch ({ name, message }) {
    if (!url) numpy = undefined;
    postMessage({ id, error: { name, message } });
  }
};

started.then(
  () => postMessage({ isReady: true }),
  ({ name, message }) => postMessage({ error: { name, message } }),
);
