// Stands in for the server. Requests go to a worker (worker.js), which runs the same Python. One
// that needs much work starts again in a second worker, so that figures and hits never wait for it.

// The statuses by which engine.py asks for numpy, or for the slow lane.
const [NEEDS_NUMPY, TOO_SLOW] = [428, 421];

// The second worker holds as much memory as the first, so it is ended when it has been idle.
const SLOW_LANE_IDLE_MS = 30_000;

/**
 * One worker and the requests that wait for it. It sends "progress" as it downloads.
 *
 * `ready` resolves once Python has started. It rejects with an error named "Lost" if a download
 * failed.
 */
class Lane extends EventTarget {
  isEnded = false;
  #worker;
  #idleMs;
  #idleTimer;
  #replies = new Map();
  #sent = 0;
  #jobs = [];
  #isBusy = false;

  /** @param idleMs If it is given, the worker is ended after that long with no request. */
  constructor(name, idleMs) {
    super();
    this.#idleMs = idleMs;
    this.ready = new Promise((resolve, reject) => {
      this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name });
      // An error event without a message means that the worker's script did not download.
      this.#worker.onerror = ({ message }) => reject({ name: message ? "Error" : "Lost", message });
      this.#worker.onmessage = ({ data }) => {
        if (data.id) this.#replies.get(data.id)?.(data);
        else if (data.error) reject(data.error);
        else if (data.isReady) resolve();
        else this.dispatchEvent(new CustomEvent("progress", { detail: data.progress }));
      };
    });
    this.ready.catch(() => this.#end());
  }

  #end() {
    this.isEnded = true;
    this.#worker?.terminate();
    for (const reply of this.#replies.values())
      reply({ error: new Error("The worker has ended.") });
  }

  async #send(request) {
    await this.ready;
    if (this.isEnded) throw new Error("The worker has ended.");
    const id = ++this.#sent;
    this.#worker.postMessage({ id, request });
    const { reply, error } = await new Promise((resolve) => this.#replies.set(id, resolve));
    this.#replies.delete(id);
    // The application answers its own faults with a 500, so this is Python itself that has failed.
    if (error && request) this.#end();
    if (error) throw error;
    return reply;
  }

  /** Downloads and installs numpy. The worker takes a message without a request to mean that. */
  addNumpy = () => this.#send();

  /** Resolves to the reply to a request. If that needs numpy, it asks again with numpy installed. */
  async ask(request, isWanted) {
    const reply = await this.#queue(request, isWanted);
    if (reply.status !== NEEDS_NUMPY) return reply;
    clearTimeout(this.#idleTimer);
    await this.addNumpy();
    return this.#queue(request, isWanted);
  }

  /**
   * Requests run one at a time. If `isWanted()` is false when this one's turn comes, it rejects
   * with an AbortError instead.
   */
  #queue(request, isWanted) {
    return new Promise((resolve, reject) => {
      this.#jobs.push({ request, isWanted, resolve, reject });
      this.#work();
    });
  }

  async #work() {
    if (this.#isBusy) return;
    this.#isBusy = true;
    clearTimeout(this.#idleTimer);
    await this.ready.catch(() => {});
    while (this.#jobs.length) {
      const job = this.#jobs.sort((a, b) => isUrgent(b.request) - isUrgent(a.request)).shift();
      if (job.isWanted()) await this.#send(job.request).then(job.resolve, job.reject);
      else job.reject(new DOMException("It was overtaken.", "AbortError"));
    }
    this.#isBusy = false;
    if (this.#idleMs) this.#idleTimer = setTimeout(() => this.#end(), this.#idleMs);
  }
}

/** Changes, and the figures of what is being typed, are served before any other request. */
const isUrgent = ({ method, url }) => method !== "GET" || url.startsWith("/parts/find");

/** The quick lane that the page starts with. */
export const firstLane = new Lane("quick");
let quickLane = firstLane;
let slowLane;

async function askLanes(request, isWanted) {
  await firstLane.ready; // If Python could not start, only a reload tries again.
  if (quickLane.isEnded) quickLane = new Lane("quick");
  const reply = await quickLane.ask(request, isWanted);
  if (reply.status !== TOO_SLOW) return reply;
  if (!slowLane || slowLane.isEnded) slowLane = new Lane("slow", SLOW_LANE_IDLE_MS);
  return slowLane.ask(request, isWanted);
}

/**
 * Stands in for `fetch`. A request that is aborted before its turn is skipped, but one whose signal
 * has only timed out is not: with no network to lose it, its answer will come.
 */
export async function fetchFromEngine(url, options = {}) {
  const { method = "GET", headers, body, signal, isWanted = () => true } = options;
  const { pathname, search } = new URL(url, location.origin);
  const request = {
    method: method.toUpperCase(),
    url: pathname + search,
    headers: [...new Headers(headers)],
    body: await bytesOf(body),
  };
  try {
    const reply = await askLanes(
      request,
      () => isWanted() && signal?.reason?.name !== "AbortError",
    );
    return new Response(reply.body.length ? reply.body : null, reply);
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

const bytesOf = async (body = "") =>
  typeof body === "string"
    ? new TextEncoder().encode(body)
    : new Uint8Array(await new Response(body).arrayBuffer());
