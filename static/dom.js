// Finding elements, and bringing their children in line with Python's description of them.

/** @typedef {string | [string, Record<string, unknown>, ...unknown[]]} Content */

const MATHML = "http://www.w3.org/1998/Math/MathML";

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * @param {string} selector
 * @param {ParentNode} within
 */
export function all(selector, within = document) {
  return /** @type {NodeListOf<HTMLInputElement>} */ (within.querySelectorAll(selector));
}

/**
 * Changes only what differs, so that focus and scroll stay. Strings become text, never markup.
 * @param {Element} parent
 * @param {Content[]} contents
 * @returns {boolean} Whether any element was made or given other attributes.
 */
export function patch(parent, contents) {
  let rebuilt = false;
  for (const [index, content] of contents.entries()) {
    const isText = typeof content === "string";
    let node = parent.childNodes[index];
    if (node?.nodeName.toLowerCase() !== (isText ? "#text" : content[0])) {
      const fresh = isText ? new Text() : create(content[0], parent);
      node ? node.replaceWith(fresh) : parent.append(fresh);
      node = fresh;
      rebuilt ||= !isText;
    }
    if (isText) {
      if (node.nodeValue !== content) node.nodeValue = content;
    } else {
      const [, attributes, ...children] = content;
      const element = /** @type {Element} */ (node);
      rebuilt = setAttributes(element, attributes) || rebuilt;
      rebuilt = patch(element, /** @type {Content[]} */ (children)) || rebuilt;
    }
  }
  while (parent.childNodes.length > contents.length) parent.lastChild?.remove();
  return rebuilt;
}

/**
 * @param {string} tag
 * @param {Element} parent
 */
function create(tag, parent) {
  const isMath = tag === "math" || parent.namespaceURI === MATHML;
  return isMath ? document.createElementNS(MATHML, tag) : document.createElement(tag);
}

/** @type {WeakMap<Element, Record<string, unknown>>} */
const given = new WeakMap();

/**
 * @param {Element} element
 * @param {Record<string, unknown>} attributes
 */
function setAttributes(element, attributes) {
  const old = given.get(element) ?? {};
  given.set(element, attributes);
  const changed = Object.keys({ ...old, ...attributes }).filter((n) => old[n] !== attributes[n]);
  for (const name of changed) {
    if (name in attributes) element.setAttribute(name, String(attributes[name]));
    else element.removeAttribute(name);
    if (name === "value" && element instanceof HTMLInputElement) {
      if (element !== document.activeElement) element.value = String(attributes.value ?? "");
    }
  }
  return changed.length > 0;
}
