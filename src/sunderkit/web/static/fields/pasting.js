// An input cannot hold a line break, and the readers need them, to heal a broken word or tell rows
// apart. So in a field for an object or an attack, a mark stands for each.
const MARK = "↵";
const takesPaste = (field) =>
  field.matches?.("input:is([name=object], [name=attack], [name=route])");

/** The field's text, with its line breaks. */
export const textIn = (field) =>
  takesPaste(field) ? field.value.replaceAll(MARK, "\n") : field.value;

export const marked = (text) => text.replace(/\r\n?|\n/g, MARK);

function insert(event, text) {
  const field = event.target;
  if (!takesPaste(field) || !/[\r\n]/.test(text ?? "")) return;
  event.preventDefault();
  const line = marked(text.replace(/^[\r\n]+|[\r\n]+$/g, ""));
  // Unlike setting the value, this can be undone with the keyboard.
  if (field === document.activeElement && document.execCommand("insertText", false, line)) return;
  field.setRangeText(line, field.selectionStart, field.selectionEnd, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("paste", (event) => insert(event, event.clipboardData?.getData("text")));
// A phone's keyboard has a clipboard of its own, which types the text.
document.addEventListener("beforeinput", (event) => insert(event, event.data));
