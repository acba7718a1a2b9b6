// An orphan is a press that no form on this page is waiting for, because it was made before a
// reload or in another tab. The GM must still be told when it goes through.
import { showToast } from "../shared/messages.js";
import { isWaiting, keepForReading, onQueueChange, presses } from "./queue.js";
import { isOverdue } from "./tray.js";

const TOGETHER_MS = 3000;

/** Starts reporting orphans. `wasMadeHere(key)` tells which presses submit.js reports instead. */
export function reportOrphans(wasMadeHere) {
  const orphanKeys = new Set(presses().flatMap((press) => (isWaiting(press) ? press.key : [])));
  let recentlySent = [];

  function report(press) {
    if (!press.changed) return keepForReading(press.key);
    // Queued presses go through in quick succession and each toast replaces the last, so one toast
    // lists all the recent ones.
    recentlySent = [
      ...recentlySent.filter((each) => press.settledAt - each.settledAt < TOGETHER_MS),
      press,
    ];
    const count = recentlySent.length > 1 ? `${recentlySent.length} presses were sent` : "Sent";
    showToast(
      `${count}: ${recentlySent.map((each) => each.answer.summary ?? `${each.label}.`).join(" ")}`,
    );
  }

  onQueueChange(() => {
    for (const press of presses()) {
      if (isOverdue(press) && !wasMadeHere(press.key)) orphanKeys.add(press.key);
      if (!isWaiting(press) && orphanKeys.delete(press.key) && press.state === "done")
        report(press);
    }
  });
}
