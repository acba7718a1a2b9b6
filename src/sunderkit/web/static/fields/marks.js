// Scrolls a pasted room's marked text (room.html) to the words that the GM is checking.
const ROOM_ABOVE_PX = 28; // About a line, so that the start of the sentence shows too.

/** Scrolls only the marked text, and never the page, to the first mark that matches. */
function scrollToMark(box, selector) {
  const mark = box.querySelector(`.marked ${selector}`);
  if (mark) mark.parentElement.scrollTop = mark.offsetTop - ROOM_ABOVE_PX;
}

document.addEventListener("box-answered", ({ target }) => scrollToMark(target, "mark"));

document.addEventListener("focusin", ({ target }) => {
  const row = target.closest?.(".room [data-number]");
  if (row) scrollToMark(row.closest(".room"), `[data-numbers~="${row.dataset.number}"]`);
});
