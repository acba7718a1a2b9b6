// Brings part of the page up to date in place, so that focus and typed text survive.

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function morph(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
  } else if (!node.hasAttribute("data-keep")) {
    morphAttributes(node, wanted);
    morphChildren(node, wanted);
  }
}

// These belong to the user, or to a request under way.
const OURS = new Set(["open", "aria-invalid", "aria-busy"]);

function morphAttributes(node, wanted) {
  for (const name of new Set([...node.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (OURS.has(name) || node.getAttribute(name) === value) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
}

// An option is known by its value, so that a choice never slips to another name.
const keyOf = (node) =>
  `${node.nodeName} ${node.id || (node.nodeName === "OPTION" ? node.value : "")}`;

function morphChildren(node, wanted) {
  const spare = new Map();
  for (const child of node.childNodes) {
    spare.set(keyOf(child), [...(spare.get(keyOf(child)) ?? []), child]);
  }
  const pairs = [...wanted.childNodes].map((child) => [spare.get(keyOf(child))?.shift(), child]);
  for (const child of [...spare.values()].flat()) child.remove();

  // Moving an element would take its focus away, so text moves around the elements.
  let next = node.firstChild;
  for (const [old, child] of pairs) {
    if (old) morph(old, child);
    if (old?.nodeType === Node.ELEMENT_NODE) {
      while (next !== old && next?.nodeType === Node.TEXT_NODE) {
        const text = next;
        next = next.nextSibling;
        text.remove();
      }
    }
    if (old === next) next = next.nextSibling;
    else node.insertBefore(old ?? child, next);
  }
}
