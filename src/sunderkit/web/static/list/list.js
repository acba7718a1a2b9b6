// The list of campaigns and scenes. Starting or importing a campaign here opens its page.
import { morph, parseHtml } from "../shared/morph.js";
import { goTo } from "../shared/navigation.js";
import { ask } from "../shared/net.js";

/** Says what a backup brought in, and shows it in the lists. */
async function showRestored(form, summary) {
  form.querySelector("[role=status]").textContent = summary;
  const page = parseHtml(await (await ask("/scenes")).text());
  if (form.isConnected) morph(document.querySelector("main"), page.querySelector("main"));
}

document.addEventListener("press-done", ({ target, detail: { answer } }) => {
  if (target.matches("#restore-backup")) showRestored(target, answer.summary);
  if (target.closest("#campaigns")) goTo(answer.id ? `/campaigns/${answer.id}` : "/scenes");
});
