// Saying that figures on the page are for something other than what the GM has now entered.
import { debounced } from "./net.js";

const PATIENCE_MS = 700;
export const WAITING = "Out of date: waiting for the answer.";

/** Keeps `show` told of `why()`, except that a quick answer comes before any warning does. */
export function staleWarning(why, show) {
  let isLate = false;
  const refresh = () => {
    isLate &&= Boolean(why());
    show(isLate ? why() : "");
  };
  const wait = debounced(() => {
    isLate = true;
    refresh();
  }, PATIENCE_MS);
  const edited = () => {
    refresh();
    wait();
  };
  return { refresh, edited };
}

/** Puts the warning at the head of a part, or takes it away if it is empty. */
export function warnIn(part, textContent) {
  const old = part.querySelector(":scope > .stale");
  if (old?.textContent === textContent) return;
  old?.remove();
  if (!textContent) return;
  const note = Object.assign(document.createElement("div"), { className: "stale", textContent });
  note.setAttribute("role", "status");
  part.prepend(note);
}
