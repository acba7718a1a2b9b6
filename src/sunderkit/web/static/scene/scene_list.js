// The list of scenes and campaigns. Starting or importing a campaign here opens its page.
import "../presses/submit.js";

document.addEventListener("press-done", ({ target, detail: { answer } }) => {
  if (target.closest("#campaigns"))
    location.assign(answer.id ? `/campaigns/${answer.id}` : "/scenes");
});
