// The page for keeping an answer's object.
import "../presses/submit.js";

const back = document.querySelector("#back");

document.addEventListener("done", ({ target, detail: { answer } }) => {
  const onward = document.querySelector("#its-campaign");
  if (answer.id) Object.assign(onward, { href: `/campaigns/${answer.id}`, hidden: false });
  document.querySelector("#kept").textContent = answer.summary ?? "Kept.";
  target.hidden = true;
  back.focus();
});

document.querySelector("[name=name]").focus();
