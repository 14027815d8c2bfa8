/** Finding elements, and changing them without disturbing the player. */

/**
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @param {Document} page
 * @returns {Kind}
 */
export function find(selector, kind, page = document) {
  const element = page.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`The page has no ${selector}`);
  return element;
}

/**
 * The nearest element that matches, from an event's target outwards.
 * @param {Event} event
 * @param {string} selector
 */
export function within(event, selector) {
  const found = event.target instanceof Element && event.target.closest(selector);
  return found instanceof HTMLElement ? found : null;
}

/** @type {(tag: string, properties: object) => HTMLElement} */
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @param {string | undefined} list Of names, from a data attribute. */
export const namesIn = (list) => list?.split(" ") ?? [];

/** @type {Record<string, string>} It outlives a reload, unless the browser refuses to store. */
export const tabMemory = (() => {
  try {
    return sessionStorage;
  } catch {
    return {};
  }
})();

/** @type {Set<HTMLInputElement>} Fields that hold the player's own text, in the order typed. */
export const typedIn = new Set();

addEventListener(
  "input",
  ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    typedIn.delete(target);
    typedIn.add(target);
  },
  { capture: true },
);

/**
 * Give an element new contents. What is already there stays where it can, so that the focus, the
 * caret and a screen reader keep their places. A new `data-key` makes a new element.
 * @param {Element} element
 * @param {string} html Escaped by its template.
 */
export function fill(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  matchChildren(element, template.content);
}

/** @param {Node} node */
function identity(node) {
  return `${node.nodeName} ${node instanceof Element ? node.getAttribute("data-key") : ""}`;
}

/**
 * @param {Node} parent
 * @param {Node} model
 */
function matchChildren(parent, model) {
  const spare = [...parent.childNodes];
  const children = [...model.childNodes].map((wanted) => {
    const place = spare.findIndex((node) => identity(node) === identity(wanted));
    if (place < 0) return wanted;
    const [node] = spare.splice(place, 1);
    match(node, wanted);
    return node;
  });
  for (const node of spare) node.remove();
  children.forEach((node, place) => {
    // Moving an element would take its focus away, so those in its way leave, to come back later.
    const hasFocus = node.contains(document.activeElement);
    while (hasFocus && node !== parent.childNodes[place]) parent.childNodes[place].remove();
    const there = parent.childNodes[place] ?? null;
    if (node !== there) parent.insertBefore(node, there);
  });
}

/**
 * @param {Node} node
 * @param {Node} model
 */
function match(node, model) {
  if (!(node instanceof Element && model instanceof Element)) {
    if (node.nodeValue !== model.nodeValue) node.nodeValue = model.nodeValue;
    return;
  }
  if (node instanceof HTMLInputElement) matchValue(node, model.getAttribute("value") ?? "");
  for (const name of node.getAttributeNames()) {
    if (!model.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  matchChildren(node, model);
}

/**
 * Only the text that is being typed is left alone. A field that Tab has just selected stays
 * selected, so that the next key still replaces it.
 * @param {HTMLInputElement} field
 * @param {string} value
 */
function matchValue(field, value) {
  const hasFocus = field === document.activeElement;
  if (hasFocus && typedIn.has(field)) return;
  typedIn.delete(field);
  if (field.value === value) return;
  const isSelected = field.selectionStart === 0 && field.selectionEnd === field.value.length;
  field.value = value;
  if (hasFocus && isSelected) field.select();
}
