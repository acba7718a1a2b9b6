// "Your campaign" on the static site: loads a campaign's file, and offers it among the games. The
// browser remembers a copy for the next visit, but the file stays the original.

import { switchToGame } from "../plan/plan.js";
import { ask } from "../shared/net.js";
import { useCampaign } from "./engine.js";

const STORAGE_KEY = `sunder-campaign ${new URL(".", location).pathname}`;
const gameSelect = document.querySelector("#rules");
const panel = document.querySelector("#campaign");
const input = panel.querySelector("input");
const status = panel.querySelector("[role=status]");
const error = panel.querySelector(".error");
const forgetButton = panel.querySelector("button");
let campaignOption;

/**
 * Lists a campaign among the games in place of the last, and gives the engine its file, in Base64.
 * Without a name, it just removes the last.
 */
function offerCampaign({ name = "", file = "" }) {
  campaignOption?.remove();
  campaignOption = name ? [...gameSelect.options].find((each) => each.value === name) : undefined;
  if (name && !campaignOption) {
    campaignOption = new Option(name, name);
    gameSelect.add(campaignOption);
  }
  useCampaign(file);
  status.textContent = name && `${name} is loaded. After you edit its file, choose it again.`;
  forgetButton.hidden = !name;
}

function offerAndRemember(campaign) {
  offerCampaign(campaign);
  try {
    localStorage.removeItem(STORAGE_KEY);
    if (campaign.name) localStorage.setItem(STORAGE_KEY, JSON.stringify(campaign));
  } catch {
    if (campaign.name) status.textContent += " This browser will not remember it.";
  }
}

const readAsBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

input.addEventListener("change", async () => {
  const [chosen] = input.files;
  if (!chosen) return;
  try {
    // Only one byte past the limit is read. That is enough for the engine to refuse a huge file.
    const file = await readAsBase64(chosen.slice(0, Number(input.dataset.mostBytes) + 1));
    const { name, migrated } = await (await ask("/campaign", { body: file })).json();
    error.textContent = "";
    offerAndRemember({ name, file });
    status.textContent = [status.textContent, ...migrated].join(" ");
    switchToGame(name);
  } catch ({ message }) {
    error.textContent = `${chosen.name} was not loaded. ${message}`;
  }
  input.value = "";
});

forgetButton.addEventListener("click", () => {
  const wasPlayed = campaignOption.selected;
  offerAndRemember({});
  if (wasPlayed) switchToGame(gameSelect.options[0].value);
});

try {
  offerCampaign(JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? {});
} catch {
  // The browser forbids storage, so the GM chooses the file on each visit.
}
