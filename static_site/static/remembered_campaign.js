// An earlier site kept no campaigns, but remembered one campaign's file. This imports that file.
import { ask } from "../shared/net.js";
import { browserStorage } from "../shared/storage.js";

const STORAGE_KEY = `sunder-campaign ${new URL(".", location).pathname}`;

function importAs(name, file) {
  // With a key, two tabs that open together import it only once.
  const headers = { "Idempotency-Key": `remembered ${encodeURIComponent(name)}` };
  const body = Uint8Array.from(atob(file), (character) => character.charCodeAt(0));
  const url = `/api/campaigns/import?${new URLSearchParams({ name })}`;
  return ask(url, { method: "POST", headers, body });
}

export async function carryOverCampaign() {
  const remembered = JSON.parse(browserStorage.getItem(STORAGE_KEY));
  if (!remembered) return;
  const { name, file } = remembered;
  const status = document.querySelector("#carried-over");
  try {
    // Its name may be a game's, or another campaign's.
    const response = await importAs(name, file).catch((error) =>
      error.status === 422 ? importAs(`${name} campaign`, file) : Promise.reject(error),
    );
    browserStorage.removeItem(STORAGE_KEY);
    status.textContent = `${(await response.json()).name} is now among your campaigns.`;
  } catch ({ message }) {
    status.textContent = `Your campaign ${name} was not carried over. ${message}`;
  }
}
