// Turns a form or a button with `data-post` into a press in the queue (queue.js). That element is
// the press's "source". Its markup can also have:
//
// - `data-values`: JSON that is sent along with a form's fields.
// - `data-method`: the HTTP method, if it is not POST.
// - `data-confirm`: a question to ask first.
// - `data-then`, on it or around it: the page to go to afterwards, or "open" for the new scene.
// - `data-stays`: a form keeps its text once its press is done.
// - `data-about`, on it or around it: what the press is about, for its label in the tray.
//
// The source sends these events, each with the press as its `detail`:
//
// - "press-preparing", before it is queued. A listener may change the press.
// - "press-queued", once it is stored.
// - "press-done", once the server has applied it.

import { fieldValues, resetForm, showError, typedValues } from "../fields/forms.js";
import { openDialog, showToast } from "../shared/messages.js";
import { currentPage, goTo } from "../shared/navigation.js";
import { newKey } from "./device.js";
import { storeFile } from "./files.js";
import { reportOrphans } from "./orphans.js";
import { enqueue, isWaiting, onQueueChange, presses } from "./queue.js";
import { clearRefusal, isOverdue, restoreToForm, showRefusal } from "./tray.js";

const MOST_CHARACTERS_IN_LABEL = 200;
const sources = new Map(); // By key, the source of each waiting press that was made on this page.

const dispatch = (source, name, detail) =>
  source.dispatchEvent(new CustomEvent(name, { bubbles: true, detail }));
const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);
const isForm = (source) => Boolean(source.elements);
/** A card's form is emptied as soon as its press is queued. screen/acts.js shows its refusals. */
const isActForm = (source) => source.matches(".act");

/** How the tray names a press: its subject, its button and what was typed, as in "Door: Hit 14". */
function labelOf(source) {
  const about = source.closest("[data-about]")?.dataset.about;
  const what = (source.querySelector("button:not([type])") ?? source).textContent.trim();
  const typed = [...source.querySelectorAll("[name]:not(select, [type=checkbox])")]
    .map((field) => field.files?.[0].name ?? field.value.trim())
    .map((text) =>
      text.length > MOST_CHARACTERS_IN_LABEL ? `${text.slice(0, MOST_CHARACTERS_IN_LABEL)}…` : text,
    )
    .filter(Boolean);
  return `${about ? `${about}: ` : ""}${what} ${typed.join(" · ")}`.trim();
}

/**
 * The press for a form or a button. A form's also has what is needed to put it back after a
 * refusal: `typed`, the selector `form`, and the URL of its `dialog`.
 */
function pressOf(source, { post: url, method = "POST", values = "{}", label } = source.dataset) {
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
    label: label ?? labelOf(source),
    page: currentPage(),
    title: document.title.replace(/ · Sunderkit$/, ""),
  };
  if (!isForm(source)) return press;
  const dialog = source.closest("dialog")?.dataset.url;
  return {
    ...press,
    values: { ...press.values, ...fieldValues(source) },
    typed: typedValues(source),
    dialog,
    form: source.id ? `#${source.id}` : `${dialog ? "dialog " : ""}form[data-post^="${path}"]`,
  };
}

/**
 * Stores the chosen file with a press. Resolves to false, and asks for the file again, if the
 * browser will not read it because it has changed on disk.
 */
async function attachFile(press, input) {
  const [file] = input.files;
  const bytes = await file.arrayBuffer().catch(() => undefined);
  if (!bytes) {
    input.value = "";
    showError(input.form, `${file.name} has changed since you chose it. Choose it again.`);
    input.click();
    return false;
  }
  await storeFile(press.key, bytes);
  Object.assign(press, { hasFile: true, values: { ...press.values, filename: file.name } });
  return true;
}

/** Tells the GM why submitting a busy form does nothing, if its last press is overdue. */
function explainIfStillUnsent(form) {
  if (presses().some((each) => sources.get(each.key) === form && isOverdue(each))) {
    showToast("That is still unsent. To make it a second time, type it again.", "refused");
  }
}

async function submit(source) {
  if (source.ariaBusy === "true" || source.ariaDisabled === "true") {
    if (isForm(source)) explainIfStillUnsent(source);
    return;
  }
  if (source.dataset.confirm && !confirm(source.dataset.confirm)) return;
  const press = pressOf(source);
  const fileInput = source.querySelector("[type=file]");
  // A form that keeps its text, or a button that leaves the page, would be easy to send twice.
  // It is busy until its press is settled or the GM types something else.
  if ((isForm(source) && !isActForm(source)) || source.closest("[data-then]")) {
    source.ariaBusy = "true";
  }
  try {
    if (isForm(source)) clearRefusal(source);
    if (fileInput && !(await attachFile(press, fileInput))) {
      source.ariaBusy = null;
      return;
    }
    queue(source, press);
  } catch (error) {
    source.ariaBusy = null;
    showToast(`Not sent, since this browser could not store it. ${error.message}`, "refused");
  }
}

function queue(source, press) {
  dispatch(source, "press-preparing", press);
  enqueue(press);
  sources.set(press.key, source);
  dispatch(source, "press-queued", press);
}

/** Queues a press that no markup describes, as if `source` had made it. */
export function submitValues(source, url, values, label) {
  queue(source, pressOf(source, { post: url, values: JSON.stringify(values), label }));
}

const isUneditedSince = (source, press) =>
  isForm(source) && isSame(typedValues(source), press.typed);

/** Goes to the page that `data-then` names. The source stays busy until that is shown. */
async function leavePage(source, press, then) {
  const opened = press.answer.id ? `/scenes/${press.answer.id}` : "/scenes";
  await goTo(then === "open" ? opened : then);
  source.ariaBusy = null;
}

/** Shows a failure at its source. If the GM has since edited the form, only the tray shows it. */
function showFailure(source, press) {
  const dialogUrl = source.closest("dialog")?.dataset.url;
  // After another device's change a dialog is fetched again, so that the GM sees what changed
  // and can then send the press again.
  if (isUneditedSince(source, press)) {
    if (press.isStale && press.dialog) restoreToForm(press);
    else showRefusal(source, press);
  } else if (press.isStale && dialogUrl && !isForm(source)) {
    openDialog(dialogUrl, () => source.offsetParent);
  }
}

/** Acts on a press that has just been settled. `press` is empty if it has left the queue. */
function showOutcome(source, press) {
  const then = source.closest("[data-then]")?.dataset.then;
  if (then && source.isConnected && (press.changed || press.state === "done")) {
    leavePage(source, press, then);
    return;
  }
  source.ariaBusy = null;
  if (press.state === "done") {
    const keepsItsText = isActForm(source) || source.matches("[data-stays]");
    if (isUneditedSince(source, press) && !keepsItsText) resetForm(source);
    dispatch(source.isConnected ? source : document.body, "press-done", press);
  } else if (press.state === "failed" && source.offsetParent && !isActForm(source)) {
    showFailure(source, press);
  }
}

onQueueChange(() => {
  const now = presses();
  for (const [key, source] of sources) {
    const press = now.find((each) => each.key === key);
    if (press && isWaiting(press)) continue;
    sources.delete(key);
    showOutcome(source, press ?? {});
  }
});

reportOrphans((key) => sources.has(key));

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.post) return;
  event.preventDefault();
  submit(event.target);
});

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (!form?.matches("[data-post]:not(.act)")) return;
  form.ariaBusy = null;
  clearRefusal(form);
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();
  const button = target.closest("button[data-post]");
  if (button) submit(button);
});
