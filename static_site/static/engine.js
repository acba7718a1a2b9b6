// The statuses by which engine.py asks for numpy, or for the slow lane.
const [NEEDS_NUMPY, TOO_SLOW] = [428, 503];

// These requests are served before any others, in this order.
const URGENT_PATHS = ["/parts/find", "/parts/hit", "/parts/tally"];

/**
 * One worker (worker.js) and the requests that wait for it. It sends "progress" as it downloads.
 *
 * `ready` resolves once Python has started. It rejects with an error named "Lost" if a download
 * failed.
 */
class Lane extends EventTarget {
  #worker;
  #replies = new Map();
  #sent = 0;
  #jobs = [];
  #isBusy = false;

  constructor() {
    super();
    this.ready = new Promise((resolve, reject) => {
      this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
      // An error event without a message means that the worker's script did not download.
      this.#worker.onerror = ({ message }) => reject({ name: message ? "Error" : "Lost", message });
      this.#worker.onmessage = ({ data }) => {
        if (data.id) this.#replies.get(data.id)(data);
        else if (data.error) reject(data.error);
        else if (data.isReady) resolve();
        else this.dispatchEvent(new CustomEvent("progress", { detail: data.progress }));
      };
    });
    this.ready.catch(() => this.#worker?.terminate());
  }

  async #send(message) {
    await this.ready;
    const id = ++this.#sent;
    this.#worker.postMessage({ id, ...message });
    const { reply, error } = await new Promise((resolve) => this.#replies.set(id, resolve));
    this.#replies.delete(id);
    if (error) throw error;
    return reply;
  }

  /** Downloads and installs numpy. The worker takes a message without a URL to mean that. */
  addNumpy = () => this.#send({});

  /**
   * Queues a request, and resolves to `[status, text]`. Requests run one at a time, urgent ones
   * first. If `isWanted()` is false when its turn comes, it rejects with an AbortError instead.
   */
  ask(message, isWanted) {
    return new Promise((resolve, reject) => {
      this.#jobs.push({ message, isWanted, resolve, reject });
      this.#work();
    });
  }

  async #work() {
    if (this.#isBusy) return;
    this.#isBusy = true;
    await this.ready.catch(() => {});
    const rank = ({ message }) =>
      [...URGENT_PATHS, ""].findIndex((path) => message.url.startsWith(path));
    while (this.#jobs.length) {
      const job = this.#jobs.sort((a, b) => rank(a) - rank(b)).shift();
      if (job.isWanted()) await this.#send(job.message).then(job.resolve, job.reject);
      else job.reject(new DOMException("It was overtaken.", "AbortError"));
    }
    this.#isBusy = false;
  }
}

export const quickLane = new Lane();
let startedSlowLane;
let campaign = "";

/**
 * Sets the campaign file, in Base64, that is sent with every request. "" means that there is none.
 */
export function useCampaign(file) {
  campaign = file;
}

/** Asks a lane, and asks again with numpy installed if the answer needs it. */
async function askWithNumpy(lane, message, isWanted) {
  const reply = await lane.ask(message, isWanted);
  if (reply[0] !== NEEDS_NUMPY) return reply;
  await lane.addNumpy();
  return lane.ask(message, isWanted);
}

/**
 * The slow lane, which is started on first use, and again on the next use if it failed to start.
 */
function getSlowLane() {
  startedSlowLane ??= new Lane();
  startedSlowLane.ready.catch(() => {
    startedSlowLane = undefined;
  });
  return startedSlowLane;
}

/** Stands in for `fetch`: resolves to a Response like the server's. */
export async function fetchFromEngine(url, { body = "", isWanted = () => true } = {}) {
  const message = { url, body, campaign };
  try {
    let [status, text] = await askWithNumpy(quickLane, { ...message, isQuick: true }, isWanted);
    if (status === TOO_SLOW) {
      [status, text] = await askWithNumpy(getSlowLane(), { ...message, isQuick: false }, isWanted);
    }
    return new Response(text, { status });
  } catch (error) {
    if (error.name === "AbortError") throw error;
    const isLost = error.name === "Lost";
    if (!isLost) console.error(error.message);
    const detail = isLost
      ? "Part of Sunderkit did not download. Check the connection, and reload."
      : "Sunderkit failed here. If a reload does not help, try a newer browser.";
    return new Response(JSON.stringify({ detail }), { status: isLost ? 503 : 422 });
  }
}
