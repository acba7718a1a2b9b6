// Answers in place of a server. A question that proves slow starts again in a second worker.
const [NEEDS_NUMPY, TOO_SLOW] = [428, 503];
const FIRST = ["/parts/find", "/parts/hit", "/parts/tally"];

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
      // It is a plain event if the worker's script did not arrive.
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

  addNumpy = () => this.#send({});

  /** One at a time, the figures first, and none that has been overtaken by then. */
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
    const rank = ({ message }) => [...FIRST, ""].findIndex((path) => message.url.startsWith(path));
    while (this.#jobs.length) {
      const job = this.#jobs.sort((a, b) => rank(a) - rank(b)).shift();
      if (job.isWanted()) await this.#send(job.message).then(job.resolve, job.reject);
      else job.reject(new DOMException("It was overtaken.", "AbortError"));
    }
    this.#isBusy = false;
  }
}

export const quick = new Lane();
let slow;
let campaign = "";

export function useCampaign(file) {
  campaign = file;
}

async function replyOf(lane, message, isWanted) {
  const reply = await lane.ask(message, isWanted);
  if (reply[0] !== NEEDS_NUMPY) return reply;
  await lane.addNumpy();
  return lane.ask(message, isWanted);
}

function slowLane() {
  slow ??= new Lane();
  slow.ready.catch(() => {
    slow = undefined;
  });
  return slow;
}

/** As `fetch`. */
export async function answer(url, { body = "", isWanted = () => true } = {}) {
  const message = { url, body, campaign };
  try {
    let [status, text] = await replyOf(quick, { ...message, isQuick: true }, isWanted);
    if (status === TOO_SLOW) {
      [status, text] = await replyOf(slowLane(), { ...message, isQuick: false }, isWanted);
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
