// The "Keep this object" page, which saves Plan's object as an entry in a campaign.
import "../presses/submit.js";

const back = document.querySelector("#back");

document.addEventListener("press-done", ({ target, detail: { answer } }) => {
  const campaignLink = document.querySelector("#its-campaign");
  if (answer.id) Object.assign(campaignLink, { href: `/campaigns/${answer.id}`, hidden: false });
  document.querySelector("#kept").textContent = answer.summary ?? "Kept.";
  target.hidden = true;
  back.focus();
});

document.querySelector("[name=name]").focus();
