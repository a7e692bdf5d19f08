// The pieces that every view is built from.
import { tell } from './actions.js';
import { address, amend, wholeNumber } from './address.js';
import { div, h, span } from './dom.js';
import { count } from './format.js';
import { words } from './language.js';
import { failures, isSettled, refreshAll } from './loading.js';
import { isUnfolded, unfold, wayBack } from './place.js';

/** @import { Child, Tier } from './types.js' */

/** As many as the API gives. */
const MOST_HITS = 30;
/** As in the style sheets: below this width, there is one column. */
const WIDE = matchMedia('(width >= 860px)');

/** @param {{ title: string, aside?: Child, about?: string, size?: string }} head `size` is a class of the grid. @param {Child[]} children */
export function card({ title, aside, about, size = '' }, ...children) {
  const head = div('card-head', h('h2', {}, title), aside && div('aside', aside));
  return h('section', { class: `card ${size}`, 'aria-label': title }, head, about && h('p', { class: 'about' }, about), children);
}

/** A card that folds to its heading, and starts so where it would push the main thing down. @param {string} title @param {number} total @param {Child[]} children */
export function panel(title, total, ...children) {
  const isOpen = isUnfolded(title, WIDE.matches);
  const toggle = h('button', { type: 'button', 'aria-expanded': String(isOpen), onclick: () => unfold(title, !isOpen) }, title, span('faint', count(total)));
  return h('section', { class: 'card panel', 'aria-label': title }, h('h2', {}, toggle), isOpen && children);
}

/** A command to run in a terminal. A host that is reached without HTTPS gives no clipboard. @param {string} label @param {string} line */
export function command(label, line) {
  const copy = () => navigator.clipboard.writeText(line).then(() => tell({ text: words.common.copied }), () => tell({ warnings: [words.common.notCopied] }));
  const button = navigator.clipboard && h('button', { type: 'button', class: 'quiet', onclick: copy }, words.common.copy);
  return h('div', { class: 'command', role: 'group', 'aria-label': label }, span('faint', label), h('code', {}, line), button);
}

/** @param {{ title: string, about?: string, size?: string }} head @param {Child} value @param {Child} detail */
export const tile = ({ title, about, size = '' }, value, detail) =>
  h('section', { class: `card tile ${size}`, 'aria-label': title }, h('h2', {}, title), div('figure', value), div('faint', detail), about && h('small', {}, about));

/** @param {string} text @param {string[]} commands Those that would fill the space. */
export const empty = (text, ...commands) => div('empty', h('p', {}, text), commands.map((command) => h('code', {}, command)));

/** Draws `data` once it has come. @template Data @param {Data | undefined} data @param {(data: Data) => Child} draw @returns {Child} */
export const loaded = (data, draw) => (data === undefined ? !failures().length && h('div', { key: 'loading', class: 'empty loading' }, words.common.loading) : draw(data));

/** @param {Tier | 'outline'} tier */
export const tierBadge = (tier) => h('span', { class: `badge ${tier}`, title: words.tierMeanings[tier] }, words.tiers[tier]);

/** What the badges mean. */
export const tierGuide = () =>
  h('dl', { class: 'guide' }, /** @type {const} */ (['core', 'outline', 'working', 'archive']).map((tier) => [h('dt', {}, words.tiers[tier]), h('dd', {}, words.tierMeanings[tier])]));

export const refreshButton = () =>
  h('button', { type: 'button', class: 'refresh', title: words.common.refresh, 'aria-label': words.common.refresh, onclick: refreshAll }, '↻');

/** It stays focusable when there is nowhere to go, so that a keyboard does not lose its place. @param {string} label @param {boolean} isOpen @param {() => void} go */
export const stepButton = (label, isOpen, go) => h('button', { type: 'button', class: 'step', 'aria-disabled': String(!isOpen), onclick: () => isOpen && go() }, label);

/** @param {{ offset: number, size: number, total: number }} part @param {(offset: number) => void} go */
export function pager({ offset, size, total }, go) {
  // The list has shrunk since this part of it was chosen.
  if (offset > 0 && offset >= total && isSettled()) go(Math.max(0, Math.ceil(total / size) - 1) * size);
  if (offset === 0 && total <= size) return null;
  const range = words.common.range(count(Math.min(offset + 1, total)), count(Math.min(offset + size, total)), count(total));
  const previous = stepButton(words.common.previous, offset > 0, () => go(Math.max(0, offset - size)));
  return h('div', { key: 'pager', class: 'pager' }, span('grow faint', range), previous, stepButton(words.common.next, offset + size < total, () => go(offset + size)));
}

/** The part of a list that a field of the address picks. @param {number} size @param {'offset' | 'inner'} [name] */
export function listPart(size, name = 'offset', usualOffset = 0) {
  const offset = address[name] === undefined ? usualOffset : wholeNumber(address[name]);
  return {
    offset,
    limit: size,
    /** @template Item @param {Item[]} items */
    of: (items) => items.slice(offset, offset + size),
    pager: (/** @type {number} */ total) => pager({ offset, size, total }, (to) => amend({ [name]: to === usualOffset ? undefined : String(to) })),
  };
}

/** Says so if a list is only a part of what there is. @param {number} shown @param {number} total */
export const newestOf = (shown, total) => shown < total && h('p', { class: 'faint' }, words.common.newestOf(count(shown), count(total)));

/** @param {Child[]} rows */
export const list = (rows) => h('ul', { class: 'list' }, rows);

/** @param {[string, string][]} columns Each a heading and the class of its cells. @param {{ key?: string, cells: Child[] }[]} rows */
export function table(columns, rows) {
  const head = h('tr', {}, columns.map(([heading, className]) => h('th', { class: className, scope: 'col' }, h('small', {}, heading))));
  const body = rows.map(({ key, cells }) => h('tr', { key }, cells.map((cell, index) => h('td', { class: columns[index][1] }, cell))));
  return h('table', {}, h('thead', {}, head), h('tbody', {}, body));
}

/** @param {string} href @param {Child} text @param {string} [className] */
export const link = (href, text, className) => h('a', { href, class: className }, text);

/** @param {string} href @param {string} name */
export const backLink = (href, name) => h('a', { ...wayBack(href), class: 'back' }, `← ${name}`);

/** Short facts on one line. @param {Child[]} facts */
export const details = (...facts) => div('details', facts.map((fact) => fact && span('', fact)));

/** The hits of a search, and why there may be more. @param {Child[]} rows */
export const bestHits = (rows, isPartial = false) => [
  isPartial && h('p', { class: 'caution' }, words.search.partial),
  rows.length ? list(rows) : empty(words.common.noHits),
  rows.length >= MOST_HITS && h('p', { class: 'faint' }, words.common.bestHits(rows.length)),
];
