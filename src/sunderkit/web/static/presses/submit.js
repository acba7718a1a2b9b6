// A form or button with `data-post` makes a press, and hears how it ends.
//
// It sends "pressing" with the press, which a listener may add to, and "pressed" once that is in
// the queue. Later it sends "done" with the settled press, or shows the refusal.

import { empty, fieldValues, showError, typedIn } from "../fields/forms.js";
import { openDialog, say } from "../shared/messages.js";
import { newKey } from "./device.js";
import { keepFile } from "./files.js";
import { reportOrphans } from "./orphans.js";
import { enqueue, isWaiting, onQueueChange, presses } from "./queue.js";
import { clearRefusal, isLate, putBack, showRefusal } from "./tray.js";

const DOUBLE_TAP_MS = 400;
const LEAVING_MS = 2000;
const MOST_IN_LABEL = 200;
const sources = new Map(); // Of the presses that were made here and are still waiting, by key.
let lastTap = {};

const tell = (source, name, detail) =>
  source.dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** The press in the GM's own terms, with what they typed. */
function labelOf(source) {
  const about = source.closest("[data-about]")?.dataset.about;
  const what = (source.querySelector("button:not([type])") ?? source).textContent.trim();
  const typed = [...source.querySelectorAll("[name]:not(select, [type=checkbox])")]
    .map((field) => field.files?.[0].name ?? field.value.trim())
    .map((text) => (text.length > MOST_IN_LABEL ? `${text.slice(0, MOST_IN_LABEL)}…` : text))
    .filter(Boolean);
  return `${about ? `${about}: ` : ""}${what} ${typed.join(" · ")}`.trim();
}

function pressOf(source) {
  const { post: url, method = "POST", values = "{}" } = source.dataset;
  const [path] = url.split("?");
  const [, scene, action] = path.match(/^\/api\/scenes\/(\d+)\/([\w-]+)$/) ?? [];
  const press = {
    key: newKey(),
    method,
    url,
    values: JSON.parse(values),
    scene,
    action,
    isUndoable: Boolean(action) && action !== "rename",
    label: labelOf(source),
    page: location.pathname,
    title: document.querySelector("h1").textContent,
  };
  if (!source.elements) return press;
  const dialog = source.closest("dialog")?.dataset.url;
  return {
    ...press,
    values: { ...press.values, ...fieldValues(source) },
    typed: typedIn(source),
    dialog,
    form: source.id ? `#${source.id}` : `${dialog ? "dialog " : ""}form[data-post^="${path}"]`,
  };
}

/** Resolves to whether the file could be read. A browser will not read one that has changed. */
async function attachFile(press, input) {
  const [file] = input.files;
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) {
    input.value = "";
    showError(input.form, `${file.name} has changed since you chose it. Choose it again.`);
    input.click();
    return false;
  }
  await keepFile(press.key, bytes);
  Object.assign(press, { hasFile: true, values: { ...press.values, filename: file.name } });
  return true;
}

async function send(source) {
  if (source.ariaBusy === "true" || source.ariaDisabled === "true") {
    if (
      source.elements &&
      presses().some((each) => sources.get(each.key) === source && isLate(each))
    ) {
      say("That is still unsent. To make it a second time, type it again.", "refused");
    }
    return;
  }
  if (source.dataset.confirm && !confirm(source.dataset.confirm)) return;
  const press = pressOf(source);
  const input = source.querySelector("[type=file]");
  // What still shows the last press is busy with it, until it ends or the GM types something else.
  if ((source.elements && !source.matches(".strike")) || source.closest("[data-then]")) {
    source.ariaBusy = "true";
  }
  try {
    if (source.elements) clearRefusal(source);
    if (input && !(await attachFile(press, input))) {
      source.ariaBusy = null;
      return;
    }
    tell(source, "pressing", press);
    enqueue(press);
  } catch (error) {
    source.ariaBusy = null;
    say(`Not sent, since this browser could not store it. ${error.message}`, "refused");
    return;
  }
  sources.set(press.key, source);
  tell(source, "pressed", press);
}

function conclude(source, press) {
  const isAsSent = source.elements && isSame(typedIn(source), press.typed);
  const then = source.closest("[data-then]")?.dataset.then;
  if (then && (press.changed || press.state === "done")) {
    const opened = press.answer.id ? `/scenes/${press.answer.id}` : "/scenes";
    location.assign(then === "open" ? opened : then);
    setTimeout(() => source.removeAttribute("aria-busy"), LEAVING_MS);
    return;
  }
  source.ariaBusy = null;
  if (press.state === "done") {
    if (isAsSent && !source.matches(".strike")) empty(source);
    tell(source.isConnected ? source : document.body, "done", press);
  } else if (press.state === "failed" && source.offsetParent) {
    const dialogUrl = source.closest("dialog")?.dataset.url;
    // A stale dialog is fetched again, so that the GM sees what changed and can then insist.
    if (source.matches(".strike")) tell(source, "refused", press);
    else if (isAsSent && press.isStale && press.dialog) putBack(press);
    else if (isAsSent) showRefusal(source, press);
    else if (press.isStale && dialogUrl && !source.elements) {
      openDialog(dialogUrl, () => source.offsetParent);
    }
  }
}

onQueueChange(() => {
  const now = presses();
  for (const [key, source] of sources) {
    const press = now.find((each) => each.key === key);
    if (press && isWaiting(press)) continue;
    sources.delete(key);
    conclude(source, press ?? {});
  }
});

reportOrphans((key) => sources.has(key));

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.post) return;
  event.preventDefault();
  lastTap = {};
  send(event.target);
});

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-post]:not(.strike)");
  if (!form) return;
  form.ariaBusy = null;
  clearRefusal(form);
});

document.addEventListener("click", ({ target, timeStamp }) => {
  if (target.closest("[data-print]")) print();
  const button = target.closest("button[data-post]");
  if (!button) return;
  const isDoubleTap = button === lastTap.button && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS;
  if (isDoubleTap && !button.closest(".steps")) return;
  lastTap = { button, timeStamp };
  send(button);
});
