// A scene's page: it follows the stored scene, whoever changes it.
import "./hits.js";
import { morph, parse } from "./morph.js";
import { Refusal, ask, debounced, latestOnly } from "./net.js";
import { search, showChosen } from "./phrases.js";

const POLL_MS = 1000;
const board = document.querySelector("#board");
const dialog = document.querySelector("#options");
const toast = document.querySelector("#toast");
const filter = document.querySelector("#filter input");
const parts = `/parts/scenes/${board.dataset.scene}`;
// A hit on many objects names them all.
const gist = (summary) => (summary.length > 300 ? `${summary.slice(0, 300)}…` : summary);
const clearToast = debounced(() => (toast.textContent = ""), 5000);

function say(message, look) {
  toast.textContent = message;
  toast.className = look;
  clearToast();
}

function sayRefusal(error) {
  if (error instanceof Refusal) say(error.message, "refused");
}

const refresh = latestOnly(
  async () => {
    const query = new URLSearchParams({ find: filter.value, seen: board.dataset.version });
    return (await ask(`${parts}?${query}`)).text();
  },
  (html) => html && morph(board, parse(html).querySelector("#board")),
  sayRefusal,
);

async function poll() {
  if (!document.hidden) await refresh();
  setTimeout(poll, POLL_MS);
}

/** Empty a form that has done its job. */
function tidy(form, answer) {
  form.reset();
  form.querySelectorAll(".phrase").forEach(showChosen);
  form.querySelectorAll(".finder").forEach(search);
  const notices = form.querySelector(".notices");
  if (notices) notices.textContent = [answer.summary, ...answer.working].join("\n");
}

async function settle(source, answer) {
  const isAdd = source.closest("#add");
  if (dialog.contains(source)) dialog.close();
  else if (source.elements && !source.matches(".strike")) tidy(source, answer);
  // A card shows its own result, which a toast would only cover; it is still read aloud.
  if (answer.summary) say(gist(answer.summary), answer.changed && source.closest(".card") ? "unseen" : "");
  await refresh();
  if (isAdd) {
    if (!document.querySelector(`#object-${answer.objects[0].id}`)) {
      filter.value = answer.objects[0].name;
      await refresh();
    }
    isAdd.open = false;
    document.querySelector(`#hit-${answer.objects[0].id} [name=attack]`)?.focus();
  } else if (source.hidden) {
    source.closest(".card")?.querySelector(".more").focus();
  }
}

document.addEventListener("done", ({ target, detail }) => {
  detail.wait ||= settle(target, detail.answer);
});

document.addEventListener("refused", ({ detail }) => {
  say(detail, "refused");
  refresh();
});

document.addEventListener("click", async ({ target }) => {
  const opener = target.closest("[data-options]");
  if (!opener) return;
  try {
    dialog.innerHTML = await (await ask(`${parts}/${opener.dataset.options}`)).text();
    dialog.showModal();
    dialog.querySelector(":scope > form input")?.focus();
  } catch (error) {
    sayRefusal(error);
  }
});

filter.addEventListener("input", debounced(refresh, 120));
document.addEventListener("visibilitychange", () => document.hidden || refresh());

const adding = document.querySelector("#add");
adding.addEventListener("toggle", () => adding.open && adding.querySelector("input").focus());
if (adding.open) {
  adding.querySelector("input").focus();
  search(adding.querySelector(".finder"));
}
poll();
