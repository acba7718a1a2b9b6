// Requests to the server, the "Connection lost" banner, and helpers that pace requests.
const TIMEOUT_MS = 30_000;
const offline = document.querySelector("#offline");
let engine; // Stands in for `fetch` on the static site, which has no server.

/** Sends every later request to the static site's engine, which is called as `fetch` is. */
export function useEngine(fetchFromEngine) {
  engine = fetchFromEngine;
}

/**
 * A response with an error status. Its message is written for the GM to read. If it offers texts to
 * write instead, `mending` has those `offers`, and its `cause` without them.
 */
export class Refusal extends Error {
  constructor(message, status, mending) {
    super(message);
    Object.assign(this, { status, mending });
  }
}

const connection = new EventTarget();
let isDown = false;

/** Calls `listener` when a request succeeds after a failure, with that request's abort signal. */
export const onReconnect = (listener) =>
  connection.addEventListener("reconnected", ({ detail: signal }) => listener(signal));

/** Shows or hides the "Connection lost" banner, and announces a connection that has come back. */
function noteConnection(isUp, signal) {
  const isBack = isUp && isDown;
  isDown = !isUp;
  offline.hidden = isUp;
  if (isBack) connection.dispatchEvent(new CustomEvent("reconnected", { detail: signal }));
}

/**
 * Fetches a URL, and resolves to the response whatever its status.
 *
 * @param options As for `fetch`. They may include `isWanted()`, which lets the static site's engine
 *   skip a request that is out of date before its turn comes.
 */
export async function request(url, options = {}) {
  let response;
  try {
    response = await (engine ?? fetch)(url, {
      signal: AbortSignal.timeout(TIMEOUT_MS),
      ...options,
    });
  } catch (error) {
    if (error.name !== "AbortError") noteConnection(false);
    throw error;
  }
  noteConnection(true, options.signal);
  return response;
}

/**
 * Fetches a URL as `request` does, and resolves to the response if it is a success.
 *
 * @throws {Refusal} If the response has an error status. Any other error means that none came.
 */
export async function ask(url, options) {
  const response = await request(url, options);
  if (response.ok) return response;
  const { detail, cause, offers } = await response.json().catch(() => ({}));
  const message = detail ?? `The server failed (${response.status}).`;
  throw new Refusal(message, response.status, offers && { cause, offers });
}

/**
 * Returns a function that loads something and uses it, where calls may overlap but a slow answer
 * never replaces a newer one.
 *
 * @param load Resolves to the answer. It is passed a function that tells if this call is the
 *   latest.
 * @param use Takes the answer, unless that of a later call has been used already.
 * @param fail Takes the error, if the latest call fails.
 */
export function latestOnly(load, use, fail = () => {}) {
  let lastStarted = 0;
  let lastUsed = 0;
  return async () => {
    const number = ++lastStarted;
    try {
      const answer = await load(() => number === lastStarted);
      if (number < lastUsed) return;
      lastUsed = number;
      use(answer);
    } catch (error) {
      if (number === lastStarted) fail(error);
    }
  };
}

/** Returns a function that runs `action` once it has not been called for `ms` milliseconds. */
export function debounced(action, ms) {
  return debouncedBy(action, () => ms);
}

/**
 * Like `debounced`, to spare the server a request for each keystroke. On the static site there is
 * no pause, because its engine skips out-of-date requests by itself.
 */
export function debouncedForTyping(action, ms) {
  return debouncedBy(action, () => (engine ? 0 : ms));
}

function debouncedBy(action, ms) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, ms());
  };
}
