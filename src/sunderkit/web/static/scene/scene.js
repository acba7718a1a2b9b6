// A scene's page. It polls for the board, so it shows changes from any device or command.
import "../presses/submit.js";
import "./room.js";
import { dialog, openDialog, showToast } from "../shared/messages.js";
import { morph, parseHtml } from "../shared/morph.js";
import { ask, debounced, latestOnly, Refusal } from "../shared/net.js";
import { showTurns } from "./hits.js";

const POLL_MS = 1000;
const DELETED_HTML = `<div id="table" class="table">
  <p role="status">This scene has been deleted <small>Players cannot see it.</small></p>
  <a class="button" href="/scenes">All scenes</a>
</div>`;
const board = document.querySelector("#board");
const filter = document.querySelector("#filter input");
const addPanel = document.querySelector("#add");
const partsUrl = `/parts/scenes/${board.dataset.scene}`;

/** Patches in the server's board. `html` is empty if the page has the latest one already. */
function showBoard({ html, tableRevision }) {
  if (tableRevision) board.dataset.tableRevision = tableRevision;
  if (!html) return;
  morph(board, parseHtml(html).querySelector("#board"));
  document.querySelector("h1").textContent = board.dataset.name;
  document.title = `${board.dataset.name} · Sunderkit`;
  showTurns();
}

function showFailure(error) {
  if (error.status === 404) {
    morph(board.querySelector("#table"), parseHtml(DELETED_HTML).firstChild);
    board.dataset.version = "";
  } else if (error instanceof Refusal) {
    showToast(error.message, "refused");
  }
}

const refresh = latestOnly(
  async () => {
    const query = new URLSearchParams({ find: filter.value, seen: board.dataset.version });
    const answer = await ask(`${partsUrl}?${query}`);
    return {
      html: await answer.text(),
      tableRevision: answer.headers.get("Sunder-Table-Revision"),
    };
  },
  showBoard,
  showFailure,
);

async function poll() {
  if (!document.hidden) await refresh();
  setTimeout(poll, POLL_MS);
}

async function filterBy(name) {
  filter.value = name;
  await refresh();
}

/** If the focused control has gone, gives the focus to the first of `controls` that is visible. */
function keepFocus(...controls) {
  if (document.activeElement.offsetParent && !dialog.contains(document.activeElement)) return;
  controls.find((each) => each?.offsetParent)?.focus({ preventScroll: true });
}

// Showing or hiding the scene says which table this page saw, so that the server can refuse it if
// another device has since changed what the players see.
document.addEventListener("press-preparing", ({ detail: press }) => {
  if (press.url === "/api/table") press.url += `?since=${board.dataset.tableRevision}`;
});

/** Closes the Add panel and puts the cursor in the new object's total, ready for a hit. */
async function goToNewObject({ id, name }) {
  if (!document.querySelector(`#object-${id}`)) await filterBy(name);
  addPanel.open = false;
  document.querySelector(`#hit-${id} [name=attack]`)?.focus();
}

function reportDone(source, { answer: { summary, notices }, changed }) {
  if (notices) source.querySelector(".notices").textContent = [summary, ...notices].join("\n");
  // A card shows its own result, which a toast would cover. So that toast is only read aloud.
  if (summary) showToast(summary, changed && source.closest(".card") ? "unseen" : "");
}

document.addEventListener("press-done", async ({ target, detail: press }) => {
  // The card and its neighbours are noted before the redraw, which may remove the card.
  const card = document.getElementById(`object-${press.values.name}`);
  const nearby = [card, card?.nextElementSibling, card?.previousElementSibling];
  const hadFocus = target.contains(document.activeElement) || dialog.contains(target);
  if (dialog.contains(target)) dialog.close();
  reportDone(target, press);
  await refresh();
  if (press.action === "remove" && !document.querySelector(".card")) await filterBy("");
  if (!hadFocus) return;
  const added = ["add", "paste"].includes(press.action) && press.answer.object;
  if (added && !target.elements.object.value) {
    await goToNewObject(added);
  } else {
    const fallback = press.action === "dismiss" ? "#new-attacker" : "#add > summary";
    keepFocus(...nearby.map((each) => each?.querySelector(".more")), board.querySelector(fallback));
  }
});

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-options]");
  if (opener) openDialog(`${partsUrl}/${opener.dataset.options}`);
});

dialog.addEventListener("dialog-opened", showTurns);
filter.addEventListener("input", debounced(refresh, 120));
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("storage", debounced(refresh, 50));

addPanel.addEventListener("toggle", () => addPanel.open && addPanel.querySelector("input").focus());
if (addPanel.open) addPanel.querySelector("input").focus();
poll();
