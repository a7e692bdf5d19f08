// The pieces that every view is built from.
import { div, h, span } from './dom.js';
import { count } from './format.js';
import { words } from './language.js';
import { act, refreshAll } from './loading.js';

/** @import { Child, Tier } from './types.js' */

const TYPING_PAUSE_MS = 250;

/** @param {{ title: Child, aside?: Child, size?: string }} head `size` is a class of the grid. @param {Child[]} children */
export function card({ title, aside, size = '' }, ...children) {
  const heading = h('h2', {}, title);
  return h('section', { class: `card ${size}`, 'aria-label': heading.textContent }, div('card-head', heading, aside && div('aside', aside)), children);
}

/** @param {string} label @param {Child} value @param {Child} detail @param {string} [size] */
export const tile = (label, value, detail, size = 'quarter') =>
  h('section', { class: `card tile ${size}`, 'aria-label': label }, h('h2', {}, label), div('figure', value), div('faint', detail));

/** @param {string} text @param {string} [command] One that would fill the space. */
export const empty = (text, command) => div('empty', h('p', {}, text), command && h('code', {}, command));

/** @param {Tier | 'outline'} tier */
export const tierBadge = (tier) => span(`badge ${tier}`, words.tiers[tier]);

/** @param {string} key @param {string} label @param {() => Promise<unknown>} change @param {string} [className] */
export function actionButton(key, label, change, className) {
  const button = h('button', { type: 'button', class: className, 'data-key': key }, label);
  button.addEventListener('click', () => act(button, change));
  return button;
}

export const refreshButton = () =>
  h('button', { type: 'button', class: 'refresh', 'data-key': 'refresh', title: words.common.refresh, 'aria-label': words.common.refresh, onclick: refreshAll }, '↻');

/** Acts on the second press, and forgets the first when it loses the focus. @param {string} key @param {string} label @param {() => Promise<unknown>} change */
export function confirmButton(key, label, change) {
  const button = h('button', { type: 'button', class: 'quiet', 'data-key': key }, label);
  /** @param {boolean} isArmed */
  const arm = (isArmed) => {
    button.className = isArmed ? 'danger' : 'quiet';
    button.textContent = isArmed ? words.common.confirm : label;
  };
  button.addEventListener('click', () => (button.className === 'danger' ? (arm(false), act(button, change)) : arm(true)));
  button.addEventListener('blur', () => arm(false));
  return button;
}

/** @param {Record<string, string>} labels By value. @param {string | undefined} chosen @param {import('./dom.js').Attributes} attributes */
export const select = (labels, chosen, attributes) =>
  h('select', attributes, Object.entries(labels).map(([value, label]) => h('option', { value, selected: value === chosen }, label)));

/** Saves at once, and goes back if that fails. @param {string} key @param {boolean} isOn @param {(isOn: boolean) => Promise<unknown>} save */
export function toggle(key, isOn, save) {
  const input = h('input', { type: 'checkbox', role: 'switch', checked: isOn, 'data-key': key });
  input.addEventListener('click', (event) => input.ariaBusy && event.preventDefault());
  input.addEventListener('change', () => {
    const wanted = input.checked;
    act(input, () => save(wanted).catch((error) => ((input.checked = !wanted), Promise.reject(error))));
  });
  return input;
}

/** @param {[string, string?]} text A label, and its explanation. @param {Child} control */
export const field = ([label, hint], control) => h('label', { class: 'field' }, span('grow', label, hint && h('small', {}, hint)), control);

/** Searches in a pause of the typing, but never in the middle of an input method's word. @param {string} label @param {string} value @param {(query: string) => void} search */
export function searchBox(label, value, search) {
  const input = h('input', { type: 'search', class: 'grow', value, placeholder: label, 'aria-label': label, maxlength: 1000 });
  let timer = 0;
  /** @param {Event} event */
  const typed = (event) => {
    clearTimeout(timer);
    if (!(event instanceof InputEvent && event.isComposing)) timer = window.setTimeout(() => search(input.value.trim()), TYPING_PAUSE_MS);
  };
  input.addEventListener('input', typed);
  input.addEventListener('compositionend', typed);
  return input;
}

/** @param {{ offset: number, size: number, total: number }} window @param {(offset: number) => void} go */
export function pager({ offset, size, total }, go) {
  if (offset === 0 && total <= size) return null;
  /** It stays focusable at an end, so that a keyboard does not lose its place. @param {string} label @param {number} to @param {boolean} isOpen */
  const step = (label, to, isOpen) =>
    h('button', { type: 'button', 'data-key': label, 'aria-disabled': String(!isOpen), onclick: () => isOpen && go(to) }, label);
  const range = words.common.range(count(Math.min(offset + 1, total)), count(Math.min(offset + size, total)), count(total));
  const previous = step(words.common.previous, Math.max(0, offset - size), offset > 0);
  return div('pager', span('grow faint', range), previous, step(words.common.next, offset + size, offset + size < total));
}

/** @param {[string, string][]} columns Each a heading and the class of its cells. @param {Child[][]} rows */
export function table(columns, rows) {
  const head = h('tr', {}, columns.map(([heading, className]) => h('th', { class: className, scope: 'col' }, h('small', {}, heading))));
  const body = rows.map((cells) => h('tr', {}, cells.map((cell, index) => h('td', { class: columns[index][1] }, cell))));
  return h('table', {}, h('thead', {}, head), h('tbody', {}, body));
}

/** @param {string} href @param {Child} text @param {string} [className] */
export const link = (href, text, className) => h('a', { href, class: className, 'data-key': href }, text);
