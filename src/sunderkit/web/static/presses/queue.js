// Every change is a press in this one queue, which the tabs of a browser share.
//
// A press is stored under its own key before anything is sent, and the oldest is sent until the
// server settles it. The server applies a key once, so any tab may send it, any number of times.
// A press is "waiting", then "done", "cancelled", or "failed" with a message for the GM.

import { ask, onReconnect, Refusal } from "../shared/net.js";
import { deviceName } from "./device.js";
import { dropFile, keptFile } from "./files.js";

const PREFIX = "sunder-press-";
const RETRY_MS = 1000;
const FIRST_TIMEOUT_MS = 8000;
const FILE_TIMEOUT_MS = 60_000;
const PROBE_MS = 2500;
const REMEMBER_MS = 10_000;
const MOST_HOURS = 12;

export const isWaiting = (press) => press.state === "waiting";
export const onQueueChange = (listener) => document.addEventListener("queue", listener);
const announce = () => document.dispatchEvent(new Event("queue"));
const stored = (key) => JSON.parse(localStorage.getItem(PREFIX + key));

/** Oldest first. */
export function presses() {
  return Object.keys(localStorage)
    .filter((name) => name.startsWith(PREFIX))
    .flatMap((name) => JSON.parse(localStorage.getItem(name)) ?? [])
    .sort((a, b) => a.at - b.at || a.key.localeCompare(b.key));
}

function save(press) {
  localStorage.setItem(PREFIX + press.key, JSON.stringify(press));
  announce();
}

/** Another tab may have settled it meanwhile, and the first outcome stands. */
function update(key, changes) {
  const press = stored(key);
  if (press && isWaiting(press)) save({ ...press, ...changes });
}

export function forget(key) {
  localStorage.removeItem(PREFIX + key);
  announce();
}

/** Keeps a settled press in the list until the GM dismisses it. */
export function keepForReading(key) {
  const press = stored(key);
  if (press) save({ ...press, isUnread: true });
}

/** An Undo or Redo reverses the latest press before it that nothing has reversed yet. */
function aimOf({ action, scene }, waiting) {
  if (action !== "undo" && action !== "redo") return undefined;
  return waiting.findLast(
    (other) =>
      other.scene === scene &&
      other.isUndoable &&
      (other.action === "undo") === (action === "redo") &&
      !waiting.some((each) => each.aim === other.key),
  )?.key;
}

export function enqueue(press) {
  const earlier = presses();
  const waiting = earlier.filter(isWaiting);
  save({
    ...press,
    state: "waiting",
    at: Math.max(Date.now(), ...earlier.map((each) => each.at + 1)),
    aim: aimOf(press, waiting),
    // The GM can see what is waiting, so it must not count as another device's change.
    device: waiting.at(-1)?.device ?? deviceName(),
  });
  drain();
}

const aimedAt = ({ key }) => presses().find((each) => each.aim === key && isWaiting(each));

function settle(press, outcome) {
  // What was aimed at a press that changed nothing would reverse some other change instead.
  const aimed = aimedAt(press);
  if (aimed && !outcome.changed) {
    const message = `It was meant for “${press.label}”, which changed nothing.`;
    settle(aimed, { state: "failed", message });
  }
  update(press.key, { ...outcome, settledAt: Date.now() });
  if (press.hasFile) dropFile(press.key);
}

let sending;
let timeouts = 0;
let isProbing = false;

export function cancel(key) {
  const [first, ...behind] = presses().filter(isWaiting);
  const unsent = behind.find((each) => each.key === key);
  if (unsent) settle(unsent, { state: "cancelled" });
  if (first?.key !== key) return;
  // The first may be on the wire, so only the server can say that it will never count.
  update(key, { isCancelling: true, ending: { state: "cancelled" } });
  sending?.abort();
}

/** Makes sure that the key can never be applied later. Resolves to whether it has been already. */
async function withdraw(press, signal) {
  const response = await ask(`/api/requests/${press.key}/cancel`, { method: "POST", signal });
  return (await response.json()).applied;
}

async function post(press, signal) {
  let { values } = press;
  if (press.valuesFrom) {
    values = { ...values, ...(await (await ask(press.valuesFrom, { signal })).json()) };
    update(press.key, { values, valuesFrom: undefined });
  }
  const headers = {
    "Content-Type": press.hasFile ? "application/octet-stream" : "application/json",
    "Idempotency-Key": press.key,
    "Sunder-Device": press.device,
  };
  const url = press.hasFile ? `${press.url}?${new URLSearchParams(values)}` : press.url;
  const body = press.hasFile ? await keptFile(press.key) : JSON.stringify(values);
  const answer = await (await ask(url, { method: press.method, headers, body, signal })).json();
  const { id, revision, summary, working, objects, changed = true } = answer;
  // Only what the page uses, since an answer may list thousands of objects.
  const object = objects?.[0] && { id: objects[0].id, name: objects[0].name };
  const notices = press.hasFile ? working : undefined;
  return { changed, answer: { id, revision, summary: summary?.slice(0, 1000), notices, object } };
}

function throwUnlessFinal(error) {
  if (!(error instanceof Refusal) || error.status === 401 || error.status >= 500) throw error;
}

/** Resolves to how the press ends. Rejects if it must be tried again. */
async function attempt(press, signal) {
  let { ending } = press;
  if (!ending && Date.now() - press.at > MOST_HOURS * 3_600_000) {
    ending = { state: "failed", message: `It had waited for over ${MOST_HOURS} hours.` };
  }
  try {
    if (!ending) return { state: "done", ...(await post(press, signal)) };
  } catch (error) {
    throwUnlessFinal(error);
    // Once the key is withdrawn the server has no other reason to give, so the first is kept.
    const refused = { state: "failed", message: error.message, isStale: error.status === 409 };
    ending = stored(press.key)?.ending ?? refused;
    update(press.key, { ending });
  }
  // An earlier copy of the request may have counted, or may still be on its way.
  if (!(await withdraw(press, signal))) return ending;
  // It arrived, but an Undo that is aimed at it needs its answer: it may have changed nothing.
  const first = aimedAt(press) ? await post(press, signal).catch(throwUnlessFinal) : undefined;
  return { state: "done", changed: true, answer: {}, ...first };
}

async function drain() {
  const press = !sending && presses().find(isWaiting);
  if (!press) return;
  sending = new AbortController();
  // Long work needs more time than a lost answer is worth, so each wait is twice the last.
  const wait = (press.hasFile ? FILE_TIMEOUT_MS : FIRST_TIMEOUT_MS) * 2 ** Math.min(timeouts, 3);
  const timer = setTimeout(() => {
    timeouts += 1;
    sending.abort();
  }, wait);
  try {
    const outcome = await attempt(press, sending.signal);
    timeouts = 0;
    settle(press, outcome);
  } catch (error) {
    update(press.key, { trouble: error instanceof Refusal ? error.message : "" });
    if (!sending.signal.aborted) return;
  } finally {
    clearTimeout(timer);
    sending = undefined;
  }
  drain();
}

/** A request that went out on a dead line may hang for its whole wait, so it is sent afresh. */
function sendNow(signal) {
  if (sending && signal === sending.signal) return;
  timeouts = 0;
  if (sending) sending.abort();
  else drain();
}

/** While a press has no answer, a small request tells a dead line from a server at long work. */
async function probe() {
  const press = presses().find(isWaiting);
  // An upload may fill the line, so that a probe fails although the upload is going well.
  if (isProbing || !sending || !press || press.hasFile || Date.now() - press.at < PROBE_MS) return;
  isProbing = true;
  await ask("/api/table", { signal: AbortSignal.timeout(PROBE_MS) }).catch(() => {});
  isProbing = false;
}

/** A press that the GM need not hear of again stays just until every tab has caught up with it. */
function sweep() {
  if (presses().some(isWaiting)) return;
  for (const press of presses()) {
    if (!needsReading(press) && Date.now() - press.settledAt > REMEMBER_MS) forget(press.key);
  }
}

export const needsReading = (press) =>
  press.state === "failed" || press.isUnread || (press.changed && press.isCancelling);

addEventListener("storage", announce);
addEventListener("online", () => sendNow());
onReconnect(sendNow);
setInterval(() => {
  probe();
  drain();
  sweep();
}, RETRY_MS);
drain();
