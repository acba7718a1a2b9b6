// The list of scenes. A campaign that is started or imported here is opened.
import "../presses/submit.js";

document.addEventListener("done", ({ target, detail: { answer } }) => {
  if (target.closest("#campaigns"))
    location.assign(answer.id ? `/campaigns/${answer.id}` : "/scenes");
});
