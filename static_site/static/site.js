// Plan's script on the static site. The engine answers in place of a server, and a service worker
// keeps a copy of the site for use offline.
import "./campaign_file.js";
import { useEngine } from "../shared/net.js";
import { fetchFromEngine, quickLane } from "./engine.js";

const [loading, errorLine] = ["#loading", "#unable"].map((id) => document.querySelector(id));

useEngine(fetchFromEngine);

quickLane.addEventListener("progress", ({ detail }) => {
  // `detail` is the fraction downloaded. After that Python starts, with no measure of its progress.
  if (detail < 1) loading.control.value = detail;
  else loading.control.removeAttribute("value");
});

const serviceWorkers = navigator.serviceWorker; // There is none without HTTPS.
if (serviceWorkers?.controller) {
  serviceWorkers.oncontrollerchange = () => {
    document.querySelector("#renewed").hidden = false;
  };
}

async function start() {
  try {
    await quickLane.ready;
  } catch ({ name }) {
    errorLine.textContent ||=
      name === "Lost"
        ? "Sunderkit did not download. Check the connection, and reload."
        : "This browser cannot run Sunderkit. Update it, or allow WebAssembly.";
    return;
  } finally {
    loading.hidden = true;
  }
  // Either of these may fail harmlessly. numpy is fetched again for the first odds, and the service
  // worker is registered again on the next visit.
  await quickLane.addNumpy().catch(() => {});
  await serviceWorkers?.register("offline.js").catch(() => {});
}

start();
