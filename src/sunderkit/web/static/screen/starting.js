// A screen with no scene yet. Its first press starts one, and the screen then becomes that scene's.
//
// The document gets "scene-started" at that moment.
import { newKey } from "../presses/device.js";
import { dependOn, enqueue, follow, isWaiting, onQueueChange, presses } from "../presses/queue.js";
import { currentPage, currentQuery, goTo, onPageShown, renamePage } from "../shared/navigation.js";
import { browserStorage } from "../shared/storage.js";
import { board, refresh } from "./board.js";

const UNSAVED = "0";
const LAST_GAME_KEY = "sunder-rules";
let starting; // The press that starts this screen's scene, as `follow` keeps it up to date.

const isUnsaved = () => board()?.dataset.scene === UNSAVED;

/** Now as a scene's name, such as "Fri 8 Jan, 19:30". The server's clock may be elsewhere. */
function nameForToday() {
  const now = new Date();
  const day = now.toLocaleDateString("en-GB", { weekday: "short", day: "numeric", month: "short" });
  return `${day.replace(",", "")}, ${now.toLocaleTimeString("en-GB", { timeStyle: "short" })}`;
}

function startScene() {
  const press = {
    key: newKey(),
    method: "POST",
    url: "/api/scenes",
    values: { rules: board().dataset.rules, name: nameForToday(), number_if_taken: true },
    action: "start",
    label: "Start a scene",
    page: currentPage(),
    title: "Sunderkit",
  };
  enqueue(press);
  return follow(press);
}

document.addEventListener("press-preparing", ({ detail: press }) => {
  if (press.scene !== UNSAVED) return;
  if (!starting || starting.hasFailed) starting = startScene();
  dependOn(press, "scene", starting);
});

onQueueChange(() => {
  const id = starting?.answer?.id;
  if (!id || !isUnsaved()) return;
  board().dataset.scene = id;
  renamePage(`/scenes/${id}`);
  document.dispatchEvent(new Event("scene-started"));
  refresh();
});

function rememberGame(rules) {
  try {
    browserStorage.setItem(LAST_GAME_KEY, rules);
  } catch {
    // With its storage full, the browser forgets the game.
  }
}

document.addEventListener("change", ({ target }) => {
  if (target.id !== "rules") return;
  rememberGame(target.value);
  goTo(`/?${new URLSearchParams({ rules: target.value })}`);
});

/** On the bare front page, changes to the game that was last played in this browser. */
function offerRememberedGame() {
  const select = document.querySelector("#rules");
  const rules = browserStorage.getItem(LAST_GAME_KEY);
  const isListed = [...select.options].some((each) => each.value === rules);
  const isChosen = currentQuery().has("rules") || currentQuery().has("object");
  select.value = board().dataset.rules;
  if (isChosen || !isListed || rules === select.value) return;
  goTo(`/?${new URLSearchParams({ rules })}`, { isNew: false });
}

onPageShown(() => {
  starting = undefined;
  if (!board()) return;
  const { scene, rules } = board().dataset;
  if (!isUnsaved()) {
    rememberGame(rules);
    renamePage(`/scenes/${scene}`);
    return;
  }
  // After a reload, a scene that is still on its way is this screen's.
  const isOurs = (each) => each.action === "start" && each.values.rules === rules;
  const waiting = presses().find((each) => isWaiting(each) && isOurs(each));
  starting = waiting && follow(waiting);
  offerRememberedGame();
});
