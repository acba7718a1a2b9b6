// Forecasts the round and who swings next, counting the presses that the board does not show yet.
//
// The server describes a moment of the scene as `{ round, turns }`. Each of `turns` is an attacker:
//
// - `id`, and `swingsAt`, the ids of the objects that they take turns at.
// - `times` and `left`: their swings in a round, and how many of those are left in this one.
// - `span` and `actsIn`, if they are slow: they act in round `actsIn`, and every `span` rounds on.
// - `isFree`: they are a party member on no object, and will join the first one that they hit.
//
// The board's `data-turns` has the present moment as `now`, in `past` the moment that each Undo
// would return to, and in `objects` the ids of the objects that they cover. This script only counts
// swings off. Where a press has effects that only the server knows, the forecast's `turns`, or its
// `round` as well, is undefined.
import { isWaiting, presses } from "../presses/queue.js";

const board = document.querySelector("#board");
const MOVES_ATTACKERS = ["attacker", "dismiss", "gather", "remove"];
const PASSES_TIME = ["work", "wait", "next-shot"];

const actsInRound = ({ span, actsIn }, round) =>
  !span || (round >= actsIn && (round - actsIn) % span === 0);

/** The moment at which `round` begins, when everyone who acts in it has all their swings. */
function startOfRound(round, turns) {
  const renewed = (turn) => ({ ...turn, left: actsInRound(turn, round) ? turn.times : 0 });
  return { round, turns: turns?.map(renewed) };
}

/** Moves a moment on to the start of `round`, if that is later than its own. */
const advancedTo = (moment, round) =>
  round > moment.round ? startOfRound(round, moment.turns) : moment;

/** An attacker's turn after their own press. A typed hit uses one swing, and all else uses all. */
function turnAfter(turn, { action, values, isRoll }, round) {
  const isHit = action === "hit";
  const usesOneSwing = isHit && !isRoll && (values.attack || values.swings);
  const left = usesOneSwing ? Math.max(0, turn.left - 1) : 0;
  const joined = isHit && turn.isFree ? { swingsAt: [values.name], isFree: false } : {};
  return { ...turn, ...joined, actsIn: round, left };
}

/** The moment after a press other than Undo or Redo. `serverRound` is the board's own round. */
function momentAfter(moment, press, serverRound) {
  const { action, values, valuesFrom } = press;
  // A swing names its round, which another device may have begun. Other presses name none, and
  // the NaN that they give here advances nothing.
  const { round, turns } = advancedTo(moment, Math.min(values.round, serverRound));
  if (action === "next") return startOfRound(round && round + 1, turns);
  if (PASSES_TIME.includes(action)) return {};
  // A swing that belongs to an earlier round uses none of this round's swings.
  if (values.round < round) return { round, turns };
  // With `valuesFrom`, the server has yet to say whose swing it is.
  if (valuesFrom || MOVES_ATTACKERS.includes(action)) return { round };
  const updated = (turn) => (turn.id === values.by ? turnAfter(turn, press, round) : turn);
  return { round, turns: turns?.map(updated) };
}

/** Plays a press on a history: the moment `now`, and those that Undo and Redo would return to. */
function historyAfter({ past, now, undone = [] }, press, serverRound) {
  if (press.action === "undo") {
    return { past: past.slice(1), now: past[0] ?? {}, undone: [now, ...undone] };
  }
  if (press.action === "redo") {
    return { past: [now, ...past], now: undone[0] ?? {}, undone: undone.slice(1) };
  }
  return { past: [now, ...past], now: momentAfter(now, press, serverRound) };
}

/**
 * The `round` and `turns` that the scene will have once the queued presses have been applied.
 *
 * It also returns `base`, the server's history that it counted from, and `ahead`, the presses that
 * it counted. While presses wait, `base` is the one that was saved with the oldest of them. The
 * board's may include a press whose answer has not arrived, which would then be counted twice.
 */
export function forecast() {
  const here = presses().filter((each) => each.scene === board.dataset.scene && each.isUndoable);
  const onBoard = JSON.parse(board.dataset.turns);
  const serverRound = onBoard.now.round;
  const base = here.find(isWaiting)?.base ?? onBoard;
  const ahead = here.filter((each) =>
    isWaiting(each) ? !each.isCancelling : each.changed && each.answer.revision > base.revision,
  );
  const { now } = ahead.reduce((history, press) => historyAfter(history, press, serverRound), base);
  // Another device may have begun a round since `base`. After an Undo, though, the forecast may
  // rightly be behind the board.
  const isUndoing = ahead.some((each) => each.action === "undo");
  return { base, ahead, ...(isUndoing ? now : advancedTo(now, serverRound)) };
}

/**
 * The id of whoever swings next at an object: the first of its crew with a swing left, or else the
 * first of them, or "" if it has no crew. The first argument is the `dataset` of the object's By.
 */
export function nextOn({ nextOn: id }, turns) {
  const crew = turns.filter((each) => each.swingsAt.includes(Number(id)));
  return String((crew.find((each) => each.left) ?? crew[0])?.id ?? "");
}
