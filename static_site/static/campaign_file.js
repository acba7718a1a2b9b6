// A campaign's file on the static site. The browser's copy is only a convenience.

import { play } from "../plan/plan.js";
import { ask } from "../shared/net.js";
import { useCampaign } from "./engine.js";

const KEPT = `sunder-campaign ${new URL(".", location).pathname}`;
const games = document.querySelector("#rules");
const panel = document.querySelector("#campaign");
const [input, status, error, forget] = ["input", "[role=status]", ".error", "button"].map((each) =>
  panel.querySelector(each),
);
let option;

function offer({ name = "", file = "" }) {
  option?.remove();
  option = name ? [...games.options].find((each) => each.value === name) : undefined;
  if (name && !option) {
    option = new Option(name, name);
    games.add(option);
  }
  useCampaign(file);
  status.textContent = name && `${name} is loaded. After you edit its file, choose it again.`;
  forget.hidden = !name;
}

function keep(campaign) {
  offer(campaign);
  try {
    localStorage.removeItem(KEPT);
    if (campaign.name) localStorage.setItem(KEPT, JSON.stringify(campaign));
  } catch {
    if (campaign.name) status.textContent += " This browser will not remember it.";
  }
}

const inBase64 = (file) =>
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
    // A byte past the limit is enough to be refused.
    const file = await inBase64(chosen.slice(0, Number(input.dataset.most) + 1));
    const { name, migrated } = await (await ask("/campaign", { body: file })).json();
    error.textContent = "";
    keep({ name, file });
    status.textContent = [status.textContent, ...migrated].join(" ");
    play(name);
  } catch ({ message }) {
    error.textContent = `${chosen.name} was not loaded. ${message}`;
  }
  input.value = "";
});

forget.addEventListener("click", () => {
  const wasPlayed = option.selected;
  keep({});
  if (wasPlayed) play(games.options[0].value);
});

try {
  offer(JSON.parse(localStorage.getItem(KEPT)) ?? {});
} catch {
  // Without site data, the file is chosen on each visit.
}
