// A double tap counts once. Its second tap does nothing, even if another control has since
// appeared under the finger.
const DOUBLE_TAP_MS = 400;
const SAME_SPOT_PX = 24;
let lastTap;

function isSecondTap({ timeStamp, clientX, clientY }) {
  if (!lastTap || timeStamp - lastTap.timeStamp >= DOUBLE_TAP_MS) return false;
  return Math.hypot(clientX - lastTap.clientX, clientY - lastTap.clientY) < SAME_SPOT_PX;
}

function ignoreSecondTap(event) {
  if (!event.detail) return; // The keyboard or a script made this click.
  const control = event.target.closest("button, a, summary");
  // Undo and Redo are often tapped quickly on purpose.
  const isRepeatable = control?.closest(".steps") && control === lastTap?.control;
  if (control && !isRepeatable && isSecondTap(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  const { timeStamp, clientX, clientY } = event;
  lastTap = { control, timeStamp, clientX, clientY };
}

addEventListener("click", ignoreSecondTap, true);
for (const typing of ["keydown", "beforeinput"]) {
  addEventListener(typing, () => (lastTap = undefined), true);
}
