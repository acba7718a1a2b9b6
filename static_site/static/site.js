// The script of the GM's pages on the static site, where the engine answers in place of a server.
import { start } from "../app.js";
import { useAddresses, withAddresses } from "../shared/addresses.js";
import { useEngine } from "../shared/net.js";
import * as addresses from "./addresses.js";
import { fetchFromEngine, firstLane } from "./engine.js";
import { noteChange } from "./keeping.js";
import { keepOfflineCopy } from "./offline_copy.js";
import { carryOverCampaign } from "./remembered_campaign.js";

// The offline copy is all the site's files again, and the first answers should not wait for it.
const OFFLINE_COPY_DELAY_MS = 2000;

const [loading, errorLine] = ["#loading", "#unable"].map((id) => document.querySelector(id));

useAddresses(addresses);
useEngine(async (url, options = {}) => {
  const response = await fetchFromEngine(url, options);
  if (response.ok && url.startsWith("/api/") && options.method) {
    await noteChange(options.method, url, response.clone());
  }
  return response;
});

// The page that the host gave is the front page of an empty store. It takes typing at once.
withAddresses(document.body);
if (!location.search && !location.hash) document.querySelector("#object").focus();
carryOverCampaign();
start({ isPlaceholder: true });

firstLane.addEventListener("progress", ({ detail }) => {
  // `detail` is the fraction downloaded. After that Python starts, with no measure of its progress.
  if (detail < 1) loading.control.value = detail;
  else loading.control.removeAttribute("value");
});

async function finishLoading() {
  try {
    await firstLane.ready;
  } catch ({ name }) {
    errorLine.textContent ||=
      name === "Lost"
        ? "Sunderkit did not download. Check the connection, and reload."
        : "This browser cannot run Sunderkit. Update it, or allow WebAssembly.";
    return;
  } finally {
    loading.hidden = true;
  }
  await firstLane.addNumpy().catch(() => {}); // If this fails, the first odds fetch it again.
  setTimeout(keepOfflineCopy, OFFLINE_COPY_DELAY_MS);
}

finishLoading();
