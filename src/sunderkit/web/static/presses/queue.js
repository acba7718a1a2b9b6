// The queue of presses. A press is one change that the GM has asked for, such as a hit or an Undo.
// The queue is in localStorage, so it survives a reload and the tabs of a browser share it.
//
// A press is stored under its own key before anything is sent, and the oldest is sent until the
// server settles it. The server applies a key once, so any tab may send it, any number of times.
//
// `pressOf` in submit.js makes a press. The queue adds these fields:
//
// - `state`: "waiting", and then "done", "cancelled" or "failed". It is then "settled".
// - `at`, `settledAt`: when it was queued, and when it was settled.
// - `device`: the name under which it is sent (device.js).
// - `aim`: for an Undo or a Redo, the key of the waiting press that it is meant to reverse.
// - `needs`: the keys of the presses that make its `scene` or its `object`, until it has their ids.
// - `trouble`: the server's error at the last try, if it is to be tried again.
// - `isCancelling`: the GM has cancelled it, though the server may have applied it already.
// - `ending`: the outcome that it will have once the server confirms that it was not applied.
// - `changed`, `answer`: when done, whether it changed anything, and what the server said.
// - `message`, `mending`, `isStale`: when failed, why, what to write instead, and whether another device's change was the cause.
// - `isUnread`: it stays in the tray until the GM dismisses it.

import { ask, onReconnect, Refusal } from "../shared/net.js";
import { browserStorage } from "../shared/storage.js";
import { deviceName } from "./device.js";
import { deleteFile, storedFile } from "./files.js";

// Static sites in two folders of one host share its storage, but each has scenes of its own.
const SITE_FOLDER = new URL("../../..", import.meta.url).pathname.slice(1);
const STORAGE_PREFIX = `${SITE_FOLDER}sunder-press-`;
const RETRY_MS = 1000;
const FIRST_TIMEOUT_MS = 8000;
const FILE_TIMEOUT_MS = 60_000;
const PROBE_MS = 2500;
const REMEMBER_MS = 10_000;
const MOST_HOURS_WAITING = 12;

export const isWaiting = (press) => press.state === "waiting";
export const onQueueChange = (listener) => document.addEventListener("queue-changed", listener);
const followed = new Set();
const storedPress = (key) => JSON.parse(browserStorage.getItem(STORAGE_PREFIX + key));

function announceChange() {
  updateFollowed();
  document.dispatchEvent(new Event("queue-changed"));
}

/** Every stored press, waiting or settled, oldest first. */
export function presses() {
  return Object.keys(browserStorage)
    .filter((name) => name.startsWith(STORAGE_PREFIX))
    .flatMap((name) => JSON.parse(browserStorage.getItem(name)) ?? [])
    .sort((a, b) => a.at - b.at || a.key.localeCompare(b.key));
}

function save(press) {
  browserStorage.setItem(STORAGE_PREFIX + press.key, JSON.stringify(press));
  announceChange();
}

/**
 * Changes a press if it is still waiting. Another tab may have settled it, and that outcome stands.
 */
function update(key, changes) {
  const press = storedPress(key);
  if (press && isWaiting(press)) save({ ...press, ...changes });
}

export function forget(key) {
  browserStorage.removeItem(STORAGE_PREFIX + key);
  announceChange();
}

/** Keeps a settled press in the tray until the GM dismisses it. */
export function keepForReading(key) {
  const press = storedPress(key);
  if (press) save({ ...press, isUnread: true });
}

/**
 * The key of the waiting press that an Undo or a Redo will reverse, if any. It is the scene's
 * latest that nothing else reverses: an Undo for a Redo, and any other change for an Undo.
 */
function keyReversedBy({ action, scene }, waiting) {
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
    aim: keyReversedBy(press, waiting),
    // The GM can see the presses that are waiting, even another tab's. Sharing their device name
    // stops the server from refusing this one as made in ignorance of them.
    device: waiting.at(-1)?.device ?? deviceName(),
  });
  sendWaitingPresses();
}

/**
 * A record of a queued press that lasts after the queue has forgotten it. It gets the press's
 * `answer` once that is done, or else `hasFailed`.
 */
export function follow({ key, label }) {
  const record = { key, label };
  followed.add(record);
  updateFollowed();
  return record;
}

function updateFollowed() {
  for (const record of followed) {
    const press = storedPress(record.key);
    if (press && isWaiting(press)) continue;
    Object.assign(record, press?.changed ? { answer: press.answer } : { hasFailed: true });
    followed.delete(record);
  }
}

/** The id of the "scene" or "object" that a press has made, if it has. `maker` may be its record. */
const idMadeBy = (maker, what) => (what === "scene" ? maker?.answer : maker?.answer?.object)?.id;

/** The changes that give a press the id of its new scene or object. */
function withId(press, what, id) {
  if (what === "scene") {
    return { scene: String(id), url: press.url.replace(/\d+/, id), page: `/scenes/${id}` };
  }
  return { values: { ...press.values, name: id }, form: press.form && `#act-${id}` };
}

/**
 * Makes a press that is not yet queued act on the "scene" or "object" that an earlier one makes.
 * `maker` is what `follow` gave for that one.
 */
export function dependOn(press, what, maker) {
  const id = idMadeBy(maker, what);
  if (id) Object.assign(press, withId(press, what, id));
  else press.needs = { ...press.needs, [what]: maker.key };
}

/** What a press acts on, as text: its object's id, or else the key of the press that adds it. */
export const objectOf = (press) => String(press.needs?.object ?? press.values.name);

/** Gives each waiting press the ids that it needs, once they are known, or else fails it. */
function fillInIds() {
  for (const press of presses().filter((each) => isWaiting(each) && each.needs)) {
    for (const [what, key] of Object.entries(press.needs)) {
      const [maker, now] = [storedPress(key), storedPress(press.key)];
      if (!now?.needs || (maker && isWaiting(maker))) continue;
      const { [what]: _, ...needs } = now.needs;
      const id = idMadeBy(maker, what);
      // A failed act cannot be mended, since the preview may by now be another object's.
      const form = now.needs.object ? undefined : now.form;
      if (id) update(press.key, { ...withId(now, what, id), needs });
      else settle(now, { state: "failed", message: `Its ${what} was never made.`, form });
    }
  }
}

/** The waiting Undo or Redo that is meant to reverse a press, if there is one. */
const reversalOf = ({ key }) => presses().find((each) => each.aim === key && isWaiting(each));

function settle(press, outcome) {
  // If this press changed nothing, an Undo that was meant for it would reverse some other change.
  // So that Undo fails too.
  const reversal = reversalOf(press);
  if (reversal && !outcome.changed) {
    const message = `It was meant for “${press.label}”, which changed nothing.`;
    settle(reversal, { state: "failed", message });
  }
  update(press.key, { ...outcome, settledAt: Date.now() });
  if (press.hasFile) deleteFile(press.key);
}

let sending; // The AbortController of the press that this tab is sending, if any.
let timeouts = 0; // How many times in a row a try has timed out.
let isProbing = false;

/** Cancels a waiting press. One that has not been sent yet is cancelled at once. */
export function cancel(key) {
  const [first, ...behind] = presses().filter(isWaiting);
  const unsent = behind.find((each) => each.key === key);
  if (unsent) settle(unsent, { state: "cancelled" });
  if (first?.key !== key) return;
  // The oldest press may have been sent already, so only the server can confirm its cancelling.
  update(key, { isCancelling: true, ending: { state: "cancelled" } });
  sending?.abort();
}

/** Tells the server never to apply a press. Resolves to true if it had been applied already. */
async function withdraw(press, signal) {
  const response = await ask(`/api/requests/${press.key}/cancel`, { method: "POST", signal });
  return (await response.json()).applied;
}

async function post(press, signal) {
  const { values } = press;
  const headers = {
    "Content-Type": press.hasFile ? "application/octet-stream" : "application/json",
    "Idempotency-Key": press.key,
    "Sunder-Device": press.device,
  };
  const url = press.hasFile ? `${press.url}?${new URLSearchParams(values)}` : press.url;
  const body = press.hasFile ? await storedFile(press.key) : JSON.stringify(values);
  const answer = await (await ask(url, { method: press.method, headers, body, signal })).json();
  const { id, revision, summary, working, objects, changed = true } = answer;
  // Only what the page uses is stored, since an answer may list thousands of objects.
  const object = objects?.[0] && { id: objects[0].id, name: objects[0].name };
  const notices = press.hasFile || press.action === "next-shot" ? working : undefined;
  return { changed, answer: { id, revision, summary: summary?.slice(0, 1000), notices, object } };
}

/** Rethrows an error that may pass: no response, an expired GM's link (401), or a server fault. */
function throwIfWorthRetrying(error) {
  if (!(error instanceof Refusal) || error.status === 401 || error.status >= 500) throw error;
}

/** Tries once to settle a press, and resolves to its outcome. Rejects if it must be tried again. */
async function attempt(press, signal) {
  let { ending } = press;
  if (!ending && Date.now() - press.at > MOST_HOURS_WAITING * 3_600_000) {
    ending = { state: "failed", message: `It had waited for over ${MOST_HOURS_WAITING} hours.` };
  }
  try {
    if (!ending) return { state: "done", ...(await post(press, signal)) };
  } catch (error) {
    throwIfWorthRetrying(error);
    // The first refusal is stored and kept. Once the key is withdrawn, a retry from any tab is only
    // told that it was withdrawn.
    const { message, mending, status } = error;
    const refused = { state: "failed", message, mending, isStale: status === 409 };
    ending = storedPress(press.key)?.ending ?? refused;
    update(press.key, { ending });
  }
  // Before the GM is told that it did not count: an earlier copy of the request may have been
  // applied, or may still be on its way.
  if (!(await withdraw(press, signal))) return ending;
  // It was applied after all. The presses that depend on it must know what it did, and sending the
  // same key again gets the first answer back.
  const isAnswerWanted = reversalOf(press) || ["start", "add"].includes(press.action);
  const first = isAnswerWanted ? await post(press, signal).catch(throwIfWorthRetrying) : undefined;
  return { state: "done", changed: true, answer: {}, ...first };
}

/**
 * Sends the waiting presses one at a time, oldest first, until none is left or the server fails.
 */
async function sendWaitingPresses() {
  if (sending) return;
  fillInIds();
  const press = presses().find(isWaiting);
  if (!press) return;
  sending = new AbortController();
  // The timeout starts short, to recover soon from a lost answer, and doubles to allow for long
  // work.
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
  sendWaitingPresses();
}

/**
 * Sends the oldest press again now that the connection is back, since a request made while it was
 * down may hang until its timeout. `signal` is that of the request that got through: if it is the
 * press's own, the press is left to finish.
 */
function retryNow(signal) {
  if (sending && signal === sending.signal) return;
  timeouts = 0;
  if (sending) sending.abort();
  else sendWaitingPresses();
}

/**
 * While a press is slow to be answered, makes a small request to learn whether the connection is
 * down or the server is just busy. net.js shows the result, and announces a reconnection.
 */
async function probeConnection() {
  const press = presses().find(isWaiting);
  // An upload may fill the line, so that a probe fails although the upload is going well.
  if (isProbing || !sending || !press || press.hasFile || Date.now() - press.at < PROBE_MS) return;
  isProbing = true;
  await ask("/api/table", { signal: AbortSignal.timeout(PROBE_MS) }).catch(() => {});
  isProbing = false;
}

/** Removes settled presses that the GM need not read, once every tab has had time to see them. */
function forgetSettledPresses() {
  if (presses().some(isWaiting)) return;
  for (const press of presses()) {
    if (!needsReading(press) && Date.now() - press.settledAt > REMEMBER_MS) forget(press.key);
  }
}

/** Whether a settled press belongs in the tray: it failed, is unread, or was cancelled too late. */
export const needsReading = (press) =>
  press.state === "failed" || press.isUnread || (press.changed && press.isCancelling);

addEventListener("storage", announceChange);
addEventListener("online", () => retryNow());
onReconnect(retryNow);
setInterval(() => {
  probeConnection();
  sendWaitingPresses();
  forgetSettledPresses();
}, RETRY_MS);
// This waits for the other scripts, so that the static site's engine is in place.
setTimeout(sendWaitingPresses);
