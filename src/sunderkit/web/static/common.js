// Forms and buttons with `data-post` send JSON to the API, once, and show any refusal in place.
import { Refusal, ask } from "./net.js";
import { valueOf } from "./phrases.js";

const DOUBLE_TAP_MS = 400;
const RETRY_MS = 60_000;
const lastSent = new WeakMap();

function fieldValues(form) {
  const values = {};
  for (const field of form.elements) {
    if (!field.name || field.type === "file") continue;
    const value = "id" in field.dataset && field.value ? Number(field.value) : valueOf(field);
    if (field.type === "checkbox" && "id" in field.dataset) {
      values[field.name] = [...(values[field.name] ?? []), ...(field.checked ? [value] : [])];
    } else if (field.type === "checkbox") {
      values[field.name] = field.checked;
    } else if (form.matches(".only-changes") && value === field.defaultValue) {
      continue;
    } else if (value !== "" || "keepEmpty" in field.dataset) {
      values[field.name] = value;
    }
  }
  return values;
}

function requestFrom(source, typed) {
  const fields = source.elements ? fieldValues(source) : {};
  const values = { ...JSON.parse(source.dataset.values ?? "{}"), ...fields, ...typed };
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const file = source.querySelector("[type=file]")?.files[0];
  const url = source.dataset.post;
  if (!file) return { key, url, body: JSON.stringify(values), type: "application/json" };
  const query = new URLSearchParams({ ...values, filename: file.name });
  return { key, url: `${url}?${query}`, body: file, type: "application/octet-stream" };
}

function showRefusal(source, message) {
  const form = source.closest("form");
  const place = source.closest("form, dialog, [data-then]:has(.error)")?.querySelector(".error[role=alert]");
  if (!place) {
    if (message) source.dispatchEvent(new CustomEvent("refused", { bubbles: true, detail: message }));
    return;
  }
  place.textContent = message;
  const fields = [...(form?.querySelectorAll("input[name]:not([type=checkbox])") ?? [])];
  for (const field of fields) field.removeAttribute("aria-invalid");
  if (!message) return;
  const blamed = fields.find((field) => field.value && message.includes(`"${valueOf(field)}"`));
  (blamed ?? fields[0])?.setAttribute("aria-invalid", "true");
  place.scrollIntoView({ block: "nearest" });
}

/** Resolves to whether it was applied. `typed` stands in for fields that have been cleared. */
export async function send(source, typed = {}) {
  const last = lastSent.get(source);
  const age = Date.now() - last?.at;
  const isDoubleTap = !source.elements && age < DOUBLE_TAP_MS;
  if (isDoubleTap || source.ariaBusy === "true" || source.ariaDisabled === "true") return false;
  if (source.dataset.confirm && !confirm(source.dataset.confirm)) return false;
  // The page may have moved on since, so a retry is the very same request, key and all.
  const isRetry = last?.unanswered && (source.elements || age < RETRY_MS);
  const sent = { request: isRetry ? last.request : requestFrom(source, typed), at: Date.now() };
  const { key, url, body, type } = sent.request;
  lastSent.set(source, sent);
  source.ariaBusy = "true";
  showRefusal(source, "");
  try {
    const headers = { "Content-Type": type, "Idempotency-Key": key };
    const response = await ask(url, { method: source.dataset.method ?? "POST", headers, body });
    const answer = await response.json();
    const then = source.closest("[data-then]")?.dataset.then;
    if (then) location.assign(then === "open" ? `/scenes/${answer.id}` : "/");
    // A listener may set `wait`, which keeps the control busy until the page is current.
    const detail = { answer, wait: then && new Promise((done) => setTimeout(done, 2000)) };
    source.dispatchEvent(new CustomEvent("done", { bubbles: true, detail }));
    await detail.wait;
    return true;
  } catch (error) {
    sent.unanswered = !(error instanceof Refusal);
    lastSent.set(source, sent);
    const lost = "No answer from the server. Send it again: it will count only once.";
    showRefusal(source, sent.unanswered ? lost : error.message);
    return false;
  } finally {
    source.ariaBusy = null;
  }
}

document.addEventListener("submit", (event) => {
  if (!event.target.dataset.post || event.defaultPrevented) return;
  event.preventDefault();
  send(event.target);
});

// Once a form says something else, sending it is a new request and its refusal is out of date.
document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-post]");
  if (!form) return;
  lastSent.delete(form);
  showRefusal(form, "");
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button[data-post]");
  if (button) send(button);
  if (target.closest("[data-print]")) print();
});
