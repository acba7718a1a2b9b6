// Reporting the end of a press whose form is not on this page, as after a reload.
import { say } from "../shared/messages.js";
import { isWaiting, keepForReading, onQueueChange, presses } from "./queue.js";
import { isLate } from "./tray.js";

const TOGETHER_MS = 3000;

/** `isOwn` tells whether a key's press was made on this page, which then reports it itself. */
export function reportOrphans(isOwn) {
  const watched = new Set(presses().flatMap((press) => (isWaiting(press) ? press.key : [])));
  let landed = [];

  function report(press) {
    if (!press.changed) return keepForReading(press.key);
    // A queue empties in a moment, and each message would replace the one before it.
    landed = [...landed.filter((each) => press.settledAt - each.settledAt < TOGETHER_MS), press];
    const count = landed.length > 1 ? `${landed.length} presses were sent` : "Sent";
    say(`${count}: ${landed.map((each) => each.answer.summary ?? `${each.label}.`).join(" ")}`);
  }

  onQueueChange(() => {
    for (const press of presses()) {
      if (isLate(press) && !isOwn(press.key)) watched.add(press.key);
      if (!isWaiting(press) && watched.delete(press.key) && press.state === "done") report(press);
    }
  });
}
