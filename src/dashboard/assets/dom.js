// Building elements. A string only ever becomes a text node, so stored text cannot turn into markup.

/** @import { Child } from './types.js' */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @param {Child} child @returns {(Node | string)[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child === false || child === null || child === undefined) return [];
  return [child instanceof Node ? child : String(child)];
}

/**
 * `onclick` and the like take a listener, and `--name` sets a CSS variable.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === 'function') element.addEventListener(name.slice('on'.length), value);
    else if (name.startsWith('--')) element.style.setProperty(name, String(value));
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, value === true ? '' : String(value));
  }
  element.append(...nodes(children));
  return element;
}

/** @param {string} className @param {Child[]} children */
export const div = (className, ...children) => h('div', { class: className }, children);

/** @param {string} className @param {Child[]} children */
export const span = (className, ...children) => h('span', { class: className }, children);

/** @param {Element} container */
const keyed = (container) => [.../** @type {NodeListOf<HTMLElement>} */ (container.querySelectorAll('[data-key]'))];

/**
 * Replaces the children. An element with a `data-key` hands its focus, scroll position and open state to its successor.
 * @param {Element} container @param {Child[]} children
 */
export function fill(container, ...children) {
  /** @param {HTMLElement} old */
  const stateOf = (old) => ({ focused: old === document.activeElement, scrollTop: old.scrollTop, open: old.hasAttribute('open') });
  const states = new Map(keyed(container).map((old) => [old.dataset.key, stateOf(old)]));
  container.replaceChildren(...nodes(children));
  for (const element of keyed(container)) {
    const state = states.get(element.dataset.key);
    if (state?.open) element.toggleAttribute('open', true);
    if (state?.scrollTop) element.scrollTop = state.scrollTop;
    if (state?.focused) element.focus({ preventScroll: true });
  }
}
