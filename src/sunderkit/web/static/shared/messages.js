// The foot of the window, and the dialog that it must stay in front of.
import { ask, debounced } from "./net.js";

const messages = document.querySelector("#messages");
const toast = document.querySelector("#toast");
const clearToast = debounced(() => toast.replaceChildren(), 5000);
export const dialog = document.querySelector("#options");

export function say(message, look = "") {
  // A hit on many objects names them all.
  toast.textContent = message.length > 300 ? `${message.slice(0, 300)}…` : message;
  toast.className = look;
  clearToast();
}

/** Resolves to whether it opened. `isWanted` is asked once the server has answered. */
export async function openDialog(url, isWanted = () => true) {
  try {
    const html = await (await ask(url)).text();
    if (!isWanted()) return false;
    dialog.innerHTML = html;
  } catch (error) {
    say(error.status ? error.message : "That needs the server, which does not answer.", "refused");
    return false;
  }
  Object.assign(dialog.dataset, { url, about: dialog.querySelector("h2").textContent });
  // All that is outside a modal dialog is out of reach.
  dialog.append(messages);
  if (!dialog.open) dialog.showModal();
  dialog.querySelector(":scope > form input")?.focus();
  dialog.dispatchEvent(new Event("opened"));
  return true;
}

dialog?.addEventListener("close", () => dialog.open || document.body.append(messages));
