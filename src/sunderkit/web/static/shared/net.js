// Talking to the server, and showing when that fails.
const TIMEOUT_MS = 30_000;
const offline = document.querySelector("#offline");
let engine; // What answers on the static site, which has no server.

export function askInstead(answerer) {
  engine = answerer;
}

export class Refusal extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

const line = new EventTarget();
let isDown = false;

/** Tells the listener of the first request that gets through after a failure, by its signal. */
export const onReconnect = (listener) =>
  line.addEventListener("back", ({ detail: signal }) => listener(signal));

function noteLine(isUp, signal) {
  const isBack = isUp && isDown;
  isDown = !isUp;
  offline.hidden = isUp;
  if (isBack) line.dispatchEvent(new CustomEvent("back", { detail: signal }));
}

/** Resolves to the response. Rejects with a Refusal, or with another error if none came. */
export async function ask(url, options = {}) {
  let response;
  try {
    response = await (engine ?? fetch)(url, {
      signal: AbortSignal.timeout(TIMEOUT_MS),
      ...options,
    });
  } catch (error) {
    if (error.name !== "AbortError") noteLine(false);
    throw error;
  }
  noteLine(true, options.signal);
  if (response.ok) return response;
  const answer = await response.json().catch(() => ({}));
  throw new Refusal(answer.detail ?? `The server failed (${response.status}).`, response.status);
}

/** Wraps a question so that a late answer never replaces a newer one. It may ask if it is wanted. */
export function latestOnly(question, use, fail = () => {}) {
  let asked = 0;
  let used = 0;
  return async () => {
    const mine = ++asked;
    try {
      const answer = await question(() => mine === asked);
      if (mine < used) return;
      used = mine;
      use(answer);
    } catch (error) {
      if (mine === asked) fail(error);
    }
  };
}

export function debounced(action, ms) {
  return waiting(action, () => ms);
}

/** A pause in typing spares a server. An engine in the page drops what is no longer wanted. */
export function afterTyping(action, ms) {
  return waiting(action, () => (engine ? 0 : ms));
}

function waiting(action, ms) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, ms());
  };
}
