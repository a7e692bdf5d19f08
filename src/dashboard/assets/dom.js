// Describing elements, and changing the page to match a description.
// An element that stays is never replaced, so it keeps its focus, selection, scroll position and open menu.
// A description that is the very object that was drawn last costs nothing to draw again.
// A string only ever becomes a text node, so stored text cannot turn into markup.

/** @import { Attributes, Child, Described } from './types.js' */

/** Set as properties, since the attribute is only the value at the start. */
const LIVE_PROPERTIES = ['value', 'checked'];

/** What each node was last drawn from. @type {WeakMap<Node, { identity: string, attributes: Attributes, from: Described | string }>} */
const drawn = new WeakMap();
/** @type {Element | undefined} */
let toScrollTo;
/** @type {HTMLElement | undefined} */
let toFocus;

/**
 * Besides HTML's attributes: `onclick` and the like take a listener, `--name` sets a CSS variable, `key` tells an
 * element from its siblings, each new value of `jump` scrolls the element into view, and `autofocus` gives a new element
 * the focus.
 * @param {string} tag @param {Attributes} [attributes] @param {Child[]} children @returns {Described}
 */
export const h = (tag, attributes = {}, ...children) => ({ tag, attributes, children });

/** @param {string} className @param {Child[]} children */
export const div = (className, ...children) => h('div', { class: className }, children);

/** @param {string} className @param {Child[]} children */
export const span = (className, ...children) => h('span', { class: className }, children);

/** @param {Element} container @param {Child} content */
export function patch(container, content) {
  patchChildren(container, content);
  if (toScrollTo) show(toScrollTo);
  toFocus?.focus();
  toScrollTo = undefined;
  toFocus = undefined;
}

/** Scrolls to the element's rarest marked word, which says most about a hit, or else to the element. @param {Element} element */
function show(element) {
  /** @type {Map<string | undefined, Element[]>} */
  const byWord = new Map();
  for (const mark of element.querySelectorAll('mark')) {
    const word = mark.textContent?.toLowerCase();
    byWord.set(word, [...(byWord.get(word) ?? []), mark]);
  }
  const rarest = [...byWord.values()].sort((a, b) => a.length - b.length).at(0);
  const shown = rarest?.[0] ?? element;
  shown.scrollIntoView({ block: shown.clientHeight > innerHeight / 2 ? 'start' : 'center', inline: 'nearest' });
}

/**
 * Without a key, a child is known by its place among the nested lists, where one that is left out still counts.
 * @param {Child} child @param {string} list @param {number} index @returns {[string, Described | string][]}
 */
function identify(child, list, index) {
  if (Array.isArray(child)) return child.flatMap((each, inner) => identify(each, `${list}${index}.`, inner));
  if (child === false || child === null || child === undefined || child === '') return [];
  if (typeof child !== 'object') return [[`${list}${index}`, String(child)]];
  return [[`${list}${child.attributes.key ?? index} ${child.tag}`, child]];
}

/** @param {Element} parent @param {Child} content */
function patchChildren(parent, content) {
  const wanted = new Map(identify(content, '', 0));
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const identity = drawn.get(node)?.identity;
    if (identity !== undefined && wanted.has(identity)) kept.set(identity, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [identity, child] of wanted) {
    const isText = typeof child === 'string';
    const node = kept.get(identity) ?? (isText ? new Text() : document.createElement(child.tag));
    if (drawn.get(node)?.from !== child) {
      if (isText) node.nodeValue = child;
      else patchElement(/** @type {HTMLElement} */ (node), child);
      drawn.set(node, { identity, attributes: isText ? {} : child.attributes, from: child });
    }
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {HTMLElement} element @param {Described} described */
function patchElement(element, { attributes, children }) {
  // First, since a menu can only take the value of an option that it has.
  patchChildren(element, children);
  const before = drawn.get(element)?.attributes ?? {};
  for (const name of Object.keys({ ...before, ...attributes })) {
    if (name !== 'key' && attributes[name] !== before[name]) setAttribute(element, name, attributes[name]);
  }
  // A menu whose options have changed falls back to its first, though its value is the same as before.
  if (element.tagName === 'SELECT') setProperty(element, 'value', attributes.value);
}

/** @param {HTMLElement} element @param {string} name @param {Attributes[string]} value */
function setAttribute(element, name, value) {
  const isAbsent = value === false || value === null || value === undefined;
  if (name.startsWith('on')) element.addEventListener(name.slice('on'.length), callListener);
  else if (name.startsWith('--')) element.style.setProperty(name, isAbsent ? null : String(value));
  else if (name === 'jump') toScrollTo = isAbsent ? toScrollTo : element;
  else if (name === 'autofocus') toFocus = isAbsent ? toFocus : element;
  else if (LIVE_PROPERTIES.includes(name)) setProperty(element, name, value);
  else if (isAbsent) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? '' : String(value));
}

/** Writing the value that a field already has would move its caret. @param {HTMLElement} element @param {string} name @param {unknown} value */
function setProperty(element, name, value) {
  if (element.tagName === 'OPTION' || Reflect.get(element, name) !== value) Reflect.set(element, name, value);
}

/** @this {HTMLElement} @param {Event} event */
function callListener(event) {
  const listener = drawn.get(this)?.attributes[`on${event.type}`];
  if (typeof listener === 'function') listener(event);
}
