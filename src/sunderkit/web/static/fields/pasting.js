// Keeps the line breaks of pasted text. An <input> cannot hold them, but the server needs them to
// rejoin a hyphenated word or tell a table's rows apart. So a visible mark stands for each one.
const LINE_BREAK_MARK = "↵";
const keepsLineBreaks = (field) =>
  field.matches?.("input:is([name=object], [name=attack], [name=route], [name=text])");

/** The field's text, with its line breaks. */
export const fieldText = (field) =>
  keepsLineBreaks(field) ? field.value.replaceAll(LINE_BREAK_MARK, "\n") : field.value;

/** The text as a field holds it, with a mark in place of each line break. */
export const markLineBreaks = (text) => text.replace(/\r\n?|\n/g, LINE_BREAK_MARK);

/** Takes over a paste that has line breaks, which the browser would otherwise drop. */
function insertWithMarks(event, text) {
  const field = event.target;
  if (!keepsLineBreaks(field) || !/[\r\n]/.test(text ?? "")) return;
  event.preventDefault();
  const line = markLineBreaks(text.replace(/^[\r\n]+|[\r\n]+$/g, ""));
  // The GM can undo `execCommand` with the keyboard, which is not true of `setRangeText`.
  if (field === document.activeElement && document.execCommand("insertText", false, line)) return;
  field.setRangeText(line, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("paste", (event) =>
  insertWithMarks(event, event.clipboardData?.getData("text")),
);

// A phone keyboard's own clipboard inserts text without a "paste" event.
document.addEventListener("beforeinput", (event) => insertWithMarks(event, event.data));
