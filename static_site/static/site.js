// Plan as the static site has it: the engine answers, and a service worker keeps it for offline.
import "./campaign_file.js";
import { askInstead } from "../shared/net.js";
import { answer, quick } from "./engine.js";

const [loading, unable] = ["#loading", "#unable"].map((id) => document.querySelector(id));

askInstead(answer);

quick.addEventListener("progress", ({ detail }) => {
  // Once it has all arrived, starting takes a time that cannot be told.
  if (detail < 1) loading.control.value = detail;
  else loading.control.removeAttribute("value");
});

const workers = navigator.serviceWorker; // There is none without HTTPS.
if (workers?.controller) {
  workers.oncontrollerchange = () => {
    document.querySelector("#renewed").hidden = false;
  };
}

async function started() {
  try {
    await quick.ready;
  } catch ({ name }) {
    unable.textContent ||=
      name === "Lost"
        ? "Sunderkit did not download. Check the connection, and reload."
        : "This browser cannot run Sunderkit. Update it, or allow WebAssembly.";
    return;
  } finally {
    loading.hidden = true;
  }
  // Each is tried again: numpy with the first odds, and the copy on the next visit.
  await quick.addNumpy().catch(() => {});
  await workers?.register("offline.js").catch(() => {});
}

started();
