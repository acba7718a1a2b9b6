// Brings part of the page up to date in place, so that focus and typed text survive.
import { withAddresses } from "./addresses.js";

export function parseHtml(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return withAddresses(template.content);
}

/**
 * Changes `node` to match `wanted`. An element with `data-keep` is left as it is, children and all.
 */
export function morph(node, wanted) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
  } else if (!node.hasAttribute("data-keep")) {
    morphAttributes(node, wanted);
    morphChildren(node, wanted);
  }
}

// The user or a request under way sets these attributes, so the server's HTML must not reset them.
const ATTRIBUTES_LEFT_ALONE = new Set([
  "open",
  "aria-invalid",
  "aria-busy",
  "aria-expanded",
  "data-tab",
  "data-becomes",
]);

function morphAttributes(node, wanted) {
  for (const name of new Set([...node.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const value = wanted.getAttribute(name);
    if (ATTRIBUTES_LEFT_ALONE.has(name) || node.getAttribute(name) === value) continue;
    if (value === null) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
}

/**
 * Old and new nodes are paired by this key. An <option> is paired by its value, so that the
 * selection never slips to another name when the list changes.
 */
const matchKeyOf = (node) =>
  `${node.nodeName} ${node.id || (node.nodeName === "OPTION" ? node.value : "")}`;

/** Returns `[old, wanted]` for each wanted child, and removes the old children that match none. */
function pairChildren(node, wanted) {
  const unmatched = new Map();
  for (const child of node.childNodes) {
    unmatched.set(matchKeyOf(child), [...(unmatched.get(matchKeyOf(child)) ?? []), child]);
  }
  const pairs = [...wanted.childNodes].map((child) => [
    unmatched.get(matchKeyOf(child))?.shift(),
    child,
  ]);
  for (const child of [...unmatched.values()].flat()) child.remove();
  return pairs;
}

/** Changes the children of `node` to match those of `wanted`, even if it has `data-keep`. */
export function morphChildren(node, wanted) {
  const pairs = pairChildren(node, wanted);

  // Moving an element would take its focus away. So text nodes that stand before an element are
  // taken out, and put back when their own turn comes, while the element stays where it is.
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
