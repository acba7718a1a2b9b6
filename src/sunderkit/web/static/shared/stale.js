// The "Out of date" warning, for figures that answer something other than what is now entered.
import { debounced } from "./net.js";

const PATIENCE_MS = 700;
export const WAITING_FOR_ANSWER = "Out of date: waiting for the answer.";

/**
 * Times a warning so that it appears only when an answer is slow, and never flickers while typing.
 *
 * @param why Returns the reason that the figures are out of date, or "" if they are current.
 * @param show Is given the warning to display, or "" to remove it.
 * @returns `edited`, to call when the input changes, and `refresh`, to call when an answer arrives.
 */
export function staleWarning(why, show) {
  let hasWaitedTooLong = false;
  const refresh = () => {
    hasWaitedTooLong &&= Boolean(why());
    show(hasWaitedTooLong ? why() : "");
  };
  const startWaiting = debounced(() => {
    hasWaitedTooLong = true;
    refresh();
  }, PATIENCE_MS);
  const edited = () => {
    refresh();
    startWaiting();
  };
  return { refresh, edited };
}

/** Puts the warning at the head of a part, or takes it away if it is empty. */
export function showStaleWarning(part, textContent) {
  const old = part.querySelector(":scope > .stale");
  if (old?.textContent === textContent) return;
  old?.remove();
  if (!textContent) return;
  const note = Object.assign(document.createElement("div"), { className: "stale", textContent });
  note.setAttribute("role", "status");
  part.prepend(note);
}
