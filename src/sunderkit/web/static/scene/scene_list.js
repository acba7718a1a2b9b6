// The list of campaigns and scenes. Starting or importing a campaign here opens its page.
import "../presses/submit.js";
import { morph, parseHtml } from "../shared/morph.js";
import { ask } from "../shared/net.js";

/** Says what a backup brought in, and shows it in the lists. */
async function showRestored(form, summary) {
  form.querySelector("[role=status]").textContent = summary;
  const page = parseHtml(await (await ask("/scenes")).text());
  morph(document.querySelector("main"), page.querySelector("main"));
}

document.addEventListener("press-done", ({ target, detail: { answer } }) => {
  if (target.matches("#restore-backup")) showRestored(target, answer.summary);
  if (target.closest("#campaigns"))
    location.assign(answer.id ? `/campaigns/${answer.id}` : "/scenes");
});

/** Opens the fold around the form that the address names. Not every browser does so itself. */
function openLinkedForm() {
  const fold = document.getElementById(location.hash.slice(1))?.closest("details");
  if (!fold) return;
  fold.open = true;
  fold.scrollIntoView();
}
openLinkedForm();
addEventListener("hashchange", openLinkedForm);
