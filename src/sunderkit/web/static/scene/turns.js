// The round, and who is next to swing, once the presses that the page does not show have counted.
//
// The server gives `now`: the `round`, and `turns`, a list of each attacker's swings a round, swings
// left, and the objects that they take turns at. `past` has the same for each Undo. Here swings are
// only ticked off, and what cannot be told that way is undefined.
import { isWaiting, presses } from "../presses/queue.js";

const board = document.querySelector("#board");
const MOVES_ATTACKERS = ["attacker", "dismiss", "gather", "remove"];

const isDue = ({ span, actsIn }, round) =>
  !span || (round >= actsIn && (round - actsIn) % span === 0);
const begun = (round, turns) => ({
  round,
  turns: turns?.map((each) => ({ ...each, left: isDue(each, round) ? each.times : 0 })),
});
const caughtUp = (now, round) => (round > now.round ? begun(round, now.turns) : now);

function played(now, { action, values, valuesFrom, isRoll }, storedRound) {
  const { round, turns } = caughtUp(now, Math.min(values.round, storedRound));
  if (action === "next") return begun(round && round + 1, turns);
  if (["work", "wait", "next-shot"].includes(action)) return {};
  if (values.round < round) return { round, turns };
  if (valuesFrom || MOVES_ATTACKERS.includes(action)) return { round };
  const swingsLeft = ({ id, left }) => {
    if (id !== values.by) return left;
    return action === "hit" && !isRoll && (values.attack || values.swings)
      ? Math.max(0, left - 1)
      : 0;
  };
  const joins = (each) => action === "hit" && each.isFree && each.id === values.by;
  const place = (each) => (joins(each) ? { swingsAt: [values.name], isFree: false } : {});
  const acted = ({ id }) => (id === values.by ? { actsIn: round } : {});
  return {
    round,
    turns: turns?.map((each) => ({
      ...each,
      ...place(each),
      ...acted(each),
      left: swingsLeft(each),
    })),
  };
}

function after({ past, now, undone = [] }, press, storedRound) {
  if (press.action === "undo")
    return { past: past.slice(1), now: past[0] ?? {}, undone: [now, ...undone] };
  if (press.action === "redo")
    return { past: [now, ...past], now: undone[0] ?? {}, undone: undone.slice(1) };
  return { past: [now, ...past], now: played(now, press, storedRound) };
}

/** `base` is what the server last said with nothing waiting: later, it may hold a waiting press. */
export function forecast() {
  const here = presses().filter((each) => each.scene === board.dataset.scene && each.isUndoable);
  const stored = JSON.parse(board.dataset.turns);
  const base = here.find(isWaiting)?.base ?? stored;
  const ahead = here.filter((each) =>
    isWaiting(each) ? !each.isCancelling : each.changed && each.answer.revision > base.revision,
  );
  const { now } = ahead.reduce((state, press) => after(state, press, stored.now.round), base);
  // Another device may have begun a round since `base`.
  const isUndoing = ahead.some((each) => each.action === "undo");
  return { base, ahead, ...(isUndoing ? now : caughtUp(now, stored.now.round)) };
}

/** The id of whoever is next on an object, or "" if nobody with an attack is on it or free. */
export function nextOn({ nextOn: id }, turns) {
  const crew = turns.filter((each) => each.swingsAt.includes(Number(id)));
  return String((crew.find((each) => each.left) ?? crew[0])?.id ?? "");
}
