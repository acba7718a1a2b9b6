// Who is next to swing, once the presses that the page does not show yet have counted.
//
// The server gives `now`, a list of each attacker's swings a round and swings left, and `past`,
// the same for each Undo. Here they are only ticked off. Where that cannot be done, `now` is
// undefined.
import { isWaiting, presses } from "./queue.js";

const board = document.querySelector("#board");
const MOVES_ATTACKERS = ["attacker", "dismiss", "gather", "remove", "work"];

function turnsAfter(turns, { action, values, valuesFrom, isRoll }) {
  if (valuesFrom || MOVES_ATTACKERS.includes(action)) return undefined;
  const swingsLeft = ({ id, times, left }) => {
    if (action === "next") return times;
    if (id !== values.by) return left;
    return action === "hit" && !isRoll && (values.attack || values.swings)
      ? Math.max(0, left - 1)
      : 0;
  };
  const joins = (each) => action === "hit" && each.isFree && each.id === values.by;
  const place = (each) => (joins(each) ? { on: values.name, isFree: false } : {});
  return turns?.map((each) => ({ ...each, ...place(each), left: swingsLeft(each) }));
}

function after({ past, now, undone = [] }, press) {
  if (press.action === "undo")
    return { past: past.slice(1), now: past[0], undone: [now, ...undone] };
  if (press.action === "redo")
    return { past: [now, ...past], now: undone[0], undone: undone.slice(1) };
  return { past: [now, ...past], now: turnsAfter(now, press) };
}

/** `base` is what the server last said with nothing waiting: later, it may hold a waiting press. */
export function forecast() {
  const here = presses().filter((each) => each.scene === board.dataset.scene && each.isUndoable);
  const base = here.find(isWaiting)?.base ?? JSON.parse(board.dataset.turns);
  const ahead = here.filter((each) =>
    isWaiting(each) ? !each.isCancelling : each.changed && each.answer.revision > base.revision,
  );
  return { base, ahead, turns: ahead.reduce(after, base).now };
}

/** The id of whoever is next on an object, or "" if nobody is on it and no party member is free. */
export function nextOn({ nextOn: id, isThrough }, turns) {
  const crew = turns.filter((each) => each.on === Number(id) || (each.isFree && !isThrough));
  return String((crew.find((each) => each.left) ?? crew[0])?.id ?? "");
}
