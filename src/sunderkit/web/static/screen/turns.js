// Forecasts the round and who acts next, counting the presses that the screen does not show yet.
//
// The server describes a moment of the scene as `{ round, turns }`. Each of `turns` is an attacker:
//
// - `id`, and `on`, the id of their object. With `isFree` they may join any that still stands.
// - `kind`: "hit", "try" or "repair", by what they have in hand.
// - `times` and `left`: their swings in a round, and how many of those are left in this one.
// - `swungIn` and `swingsUsed`: the last round in which they acted, and their swings in it.
// - `span` and `actsIn`, if they are slow: they act in round `actsIn`, and every `span` rounds on.
//
// The board's `data-turns` has the present moment as `now`, and in `past` the moment that each Undo
// would return to. This script only counts swings off. Where a press has effects that only the
// server knows, the forecast's `turns`, or its `round` as well, is undefined. Even then it has
// `takenUp`: by attacker's id, the `kind` of any entry that a counted press has put in their hand.
import { isWaiting, objectOf, presses } from "../presses/queue.js";
import { board } from "./board.js";

const MOVES_ATTACKERS = ["attacker", "dismiss", "gather", "remove", "set-up", "paste", "adopt"];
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
function turnAfter(turn, press, round) {
  const used = press.usesOneSwing ? 1 : turn.left || turn.times;
  const swingsUsed = (turn.swungIn === round ? turn.swingsUsed : 0) + used;
  const joined = press.action === "turn" ? { on: objectOf(press), isFree: false } : {};
  const left = Math.max(0, turn.left - used);
  return { ...turn, ...joined, actsIn: round, left, swungIn: round, swingsUsed };
}

/** The moment after a press other than Undo or Redo. `serverRound` is the board's own round. */
function momentAfter(moment, press, serverRound) {
  const { action, values, actor, isUnforeseeable } = press;
  // An act names its round, which another device may have begun. Other presses name none, and
  // the NaN that they give here advances nothing.
  const { round, turns } = advancedTo(moment, Math.min(values.round, serverRound));
  if (action === "next") return startOfRound(round && round + 1, turns);
  if (PASSES_TIME.includes(action)) return {};
  if (isUnforeseeable || MOVES_ATTACKERS.includes(action)) return { round };
  // An act that belongs to an earlier round uses none of this round's swings.
  if (values.round < round) return { round, turns };
  const updated = (turn) => (turn.id === actor ? turnAfter(turn, press, round) : turn);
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
  const takenUp = { ...now.takenUp, ...(press.takesUp && { [press.actor]: press.takesUp }) };
  return { past: [now, ...past], now: { ...momentAfter(now, press, serverRound), takenUp } };
}

/**
 * The `round` and `turns` that the scene will have once the queued presses have been applied.
 *
 * It also returns `base`, the server's history that it counted from, and `ahead`, the presses that
 * it counted. While presses wait, `base` is the one that was saved with the oldest of them. The
 * board's may include a press whose answer has not arrived, which would then be counted twice.
 */
export function forecast() {
  const { scene, turns } = board().dataset;
  const here = presses().filter((each) => each.scene === scene && each.isUndoable);
  const onBoard = JSON.parse(turns);
  const serverRound = onBoard.now.round;
  const base = here.find(isWaiting)?.base ?? onBoard;
  const ahead = here.filter((each) =>
    isWaiting(each) ? !each.isCancelling : each.changed && each.answer.revision > base.revision,
  );
  const { now } = ahead.reduce((history, press) => historyAfter(history, press, serverRound), base);
  // Another device may have begun a round since `base`. After an Undo, though, the forecast may
  // rightly be behind the board.
  const isUndoing = ahead.some((each) => each.action === "undo");
  return { base, ahead, takenUp: now.takenUp, ...(isUndoing ? now : advancedTo(now, serverRound)) };
}

/** The first round after `round` in which an attacker is due to act. */
function nextDue({ span, actsIn }, round) {
  if (!span) return round + 1;
  return actsIn > round ? actsIn : round + span - ((round - actsIn) % span);
}

/** Of attackers with no swing left, the one who is due soonest, or else has waited longest. */
function soonest(order, round) {
  const wholeAttacks = ({ swingsUsed, times }) => Math.floor(swingsUsed / times);
  const byLateness = (a, b) =>
    nextDue(a, round) - nextDue(b, round) ||
    a.swungIn - b.swungIn ||
    wholeAttacks(a) - wholeAttacks(b);
  return [...order].sort(byLateness)[0];
}

/**
 * The id of whoever acts next on an object, or "" for nobody. This follows swing_order.py, since it
 * must go on while the server cannot be reached.
 *
 * @param names Each text that `objectOf` may give for the object.
 */
export function nextOn(names, isThrough, { round, turns }) {
  const isOnIt = (each) => names.includes(String(each.on));
  const near = turns.filter((each) => isOnIt(each) || (each.isFree && !isThrough));
  const hitting = near.filter((each) => each.kind === "hit");
  const trying = near.filter((each) => each.kind === "try" && isOnIt(each));
  const repairing = near.filter((each) => each.kind === "repair" && each.span && isOnIt(each));
  const ready = [...hitting, ...trying, ...repairing].find((each) => each.left);
  return String((ready ?? soonest(hitting, round) ?? soonest(trying, round))?.id ?? "");
}
