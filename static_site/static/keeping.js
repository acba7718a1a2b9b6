// Asks the browser to keep the site's data. Until it promises to, the page says so, offers to
// install the site, and saves the file of each campaign that the GM has finished changing.
import { showFailure } from "../shared/messages.js";
import { currentPage, download, onPageShown } from "../shared/navigation.js";

// The routes that change a campaign's contents. A new campaign is empty, and an import has a file.
const CHANGES_A_CAMPAIGN = /^\/api\/campaigns\/(keep|\d+\/)/;

const warning = document.querySelector("#no-promise");
const installButton = document.querySelector("#install");
const saveButton = document.querySelector("#save-campaign");
const unsavedCampaigns = new Set(); // The ids of those that have changed since their last file.
let hasAsked = false;

/** Shows the warning, unless `question`, which is "persisted" or "persist", gets a promise. */
async function askBrowser(question) {
  warning.hidden = Boolean(await navigator.storage?.[question]?.().catch(() => false));
}

function saveCampaigns(ids) {
  for (const id of ids) {
    unsavedCampaigns.delete(id);
    download(`/api/campaigns/${id}/export.toml`).catch(showFailure);
  }
  saveButton.hidden = !unsavedCampaigns.size;
}

/** A campaign's changes are finished once its own page is not the one that is shown. */
const saveFinishedCampaigns = () =>
  saveCampaigns([...unsavedCampaigns].filter((id) => currentPage() !== `/campaigns/${id}`));

/** Takes note of a request that has changed the stored data, and of its response. */
export async function noteChange(method, url, response) {
  // Some browsers put the question to the GM, so it waits until there is something to keep.
  if (!hasAsked) askBrowser("persist");
  hasAsked = true;
  if (warning.hidden || !url.startsWith("/api/campaigns/")) return;
  if (method === "DELETE") unsavedCampaigns.delete(Number(url.split("/").at(-1)));
  else if (CHANGES_A_CAMPAIGN.test(url)) unsavedCampaigns.add((await response.json()).id);
  saveFinishedCampaigns();
}

onPageShown(saveFinishedCampaigns);
saveButton.addEventListener("click", () => saveCampaigns([...unsavedCampaigns]));

// Only some browsers let a page install itself. For the others, the warning says how.
addEventListener("beforeinstallprompt", (offer) => {
  offer.preventDefault();
  installButton.hidden = false;
  installButton.onclick = () => {
    installButton.hidden = true;
    offer.prompt();
  };
});
addEventListener("appinstalled", () => askBrowser("persist"));

askBrowser("persisted");
