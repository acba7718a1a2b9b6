// A scene's page: it follows the stored scene, whoever changes it.
import "../presses/submit.js";
import "./room.js";
import { dialog, openDialog, say } from "../shared/messages.js";
import { morph, parse } from "../shared/morph.js";
import { ask, debounced, latestOnly, Refusal } from "../shared/net.js";
import { showTurns } from "./hits.js";

const POLL_MS = 1000;
const DELETED = `<div id="table" class="table">
  <p role="status">This scene has been deleted <small>Players cannot see it.</small></p>
  <a class="button" href="/scenes">All scenes</a>
</div>`;
const board = document.querySelector("#board");
const filter = document.querySelector("#filter input");
const adding = document.querySelector("#add");
const parts = `/parts/scenes/${board.dataset.scene}`;

function show({ html, tableRevision }) {
  if (tableRevision) board.dataset.tableRevision = tableRevision;
  if (!html) return;
  morph(board, parse(html).querySelector("#board"));
  document.querySelector("h1").textContent = board.dataset.name;
  document.title = `${board.dataset.name} · Sunderkit`;
  showTurns();
}

function showFailure(error) {
  if (error.status === 404) {
    morph(board.querySelector("#table"), parse(DELETED).firstChild);
    board.dataset.version = "";
  } else if (error instanceof Refusal) {
    say(error.message, "refused");
  }
}

const refresh = latestOnly(
  async () => {
    const query = new URLSearchParams({ find: filter.value, seen: board.dataset.version });
    const answer = await ask(`${parts}?${query}`);
    return {
      html: await answer.text(),
      tableRevision: answer.headers.get("Sunder-Table-Revision"),
    };
  },
  show,
  showFailure,
);

async function poll() {
  if (!document.hidden) await refresh();
  setTimeout(poll, POLL_MS);
}

async function find(name) {
  filter.value = name;
  await refresh();
}

/** If the control that had the focus has gone, give it to the first of these that is there. */
function keepFocus(...controls) {
  if (document.activeElement.offsetParent && !dialog.contains(document.activeElement)) return;
  controls.find((each) => each?.offsetParent)?.focus({ preventScroll: true });
}

document.addEventListener("pressing", ({ detail: press }) => {
  if (press.url === "/api/table") press.url += `?since=${board.dataset.tableRevision}`;
});

document.addEventListener("done", async ({ target, detail: press }) => {
  const { summary, notices, object } = press.answer;
  const card = document.getElementById(`object-${press.values.name}`);
  const nearby = [card, card?.nextElementSibling, card?.previousElementSibling];
  const hadFocus = target.contains(document.activeElement) || dialog.contains(target);
  if (dialog.contains(target)) dialog.close();
  if (notices) target.querySelector(".notices").textContent = [summary, ...notices].join("\n");
  // A card shows its own result, which a toast would only cover; it is still read aloud.
  if (summary) say(summary, press.changed && target.closest(".card") ? "unseen" : "");
  await refresh();
  if (press.action === "remove" && !document.querySelector(".card")) await find("");
  const isAdded = press.action === "add" || press.action === "paste";
  if (isAdded && object && hadFocus && !target.elements.object.value) {
    if (!document.querySelector(`#object-${object.id}`)) await find(object.name);
    adding.open = false;
    document.querySelector(`#hit-${object.id} [name=attack]`)?.focus();
  } else if (hadFocus) {
    const fallback = press.action === "dismiss" ? "#new-attacker" : "#add > summary";
    keepFocus(...nearby.map((each) => each?.querySelector(".more")), board.querySelector(fallback));
  }
});

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-options]");
  if (opener) openDialog(`${parts}/${opener.dataset.options}`);
});

dialog.addEventListener("opened", showTurns);
filter.addEventListener("input", debounced(refresh, 120));
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("storage", debounced(refresh, 50));

adding.addEventListener("toggle", () => adding.open && adding.querySelector("input").focus());
if (adding.open) adding.querySelector("input").focus();
poll();
