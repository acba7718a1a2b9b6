// The toast, and the page's one dialog.
import { parseHtml } from "./morph.js";
import { ask, debounced } from "./net.js";

const messages = document.querySelector("#messages");
const toast = document.querySelector("#toast");
const clearToast = debounced(() => toast.replaceChildren(), 5000);
export const dialog = document.querySelector("#options");

/**
 * Shows a message for a few seconds. `look` is "refused" for an error, or "unseen" for a message
 * that only a screen reader should announce.
 */
export function showToast(message, look = "") {
  // A message can be very long: the summary of a hit on many objects names them all.
  toast.textContent = message.length > 300 ? `${message.slice(0, 300)}…` : message;
  toast.className = look;
  clearToast();
}

/** Says why a request that the GM is waiting for has failed. */
export function showFailure(error) {
  const why = error.status ? error.message : "That needs the server, which does not answer.";
  showToast(why, "refused");
}

/**
 * Fetches HTML and shows it in the dialog. Resolves to whether it opened, which it does not if the
 * request fails or if `isWanted()` is false by the time the server has answered.
 */
export async function openDialog(url, isWanted = () => true) {
  try {
    const html = await (await ask(url)).text();
    if (!isWanted()) return false;
    dialog.replaceChildren(parseHtml(html));
  } catch (error) {
    showFailure(error);
    return false;
  }
  Object.assign(dialog.dataset, { url, about: dialog.querySelector("h2").textContent });
  // A modal dialog blocks the rest of the page, so the toast and the tray move inside it.
  dialog.append(messages);
  if (!dialog.open) dialog.showModal();
  dialog.querySelector(":scope > form input")?.focus();
  dialog.dispatchEvent(new Event("dialog-opened"));
  return true;
}

dialog.addEventListener("close", () => dialog.open || document.body.append(messages));
