// Bar charts and share bars. A colour is a class name, set in figures.css.
import { div, h, span } from './dom.js';
import { redraw } from './redraw.js';

/** @import { Child } from './types.js' */
/**
 * @typedef {object} Bar
 * @property {[string, number][]} parts Colours with sizes, from the zero line outwards.
 * @property {string} title
 * @property {boolean} [isMarked]
 * @property {boolean} [isPartial] Its value is not complete, or not known.
 */

/** A few bars are no wider than this many would be. */
const LEAST_SLOTS = 16;
/** Past this many, gaps would take more room than bars. */
const DENSE_BARS = 70;
/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, PageDown: -10, PageUp: 10, Home: -Infinity, End: Infinity };

/** The bar that is being read, by the chart's label. @type {Map<string, number>} */
const chosenBars = new Map();

/** How far a bar goes up, or with a sign of -1 down. @param {Bar} bar @param {1 | -1} sign */
const reach = (bar, sign) => bar.parts.reduce((sum, [, size]) => sum + Math.max(0, sign * size), 0);

/** A round number at or above `value`, whose half is round too. @param {number} value */
function roundUp(value) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(value, 2)));
  return unit * ([1, 1.2, 1.6, 2, 3, 4, 5, 6, 8].find((step) => step * unit >= Math.max(value, 2)) ?? 10);
}

/** The scale's ends. Below zero it takes at least a quarter of the room above, and the reverse, so that the labels fit. @param {Bar[]} bars */
function scaleOf(bars) {
  const [up, down] = /** @type {const} */ ([1, -1]).map((sign) => Math.max(...bars.map((bar) => reach(bar, sign))));
  return { top: roundUp(Math.max(up, down / 4)), depth: down && roundUp(Math.max(down, up / 4)) };
}

/**
 * Arrow keys, a finger or the mouse choose a bar, whose title then stands under the chart.
 * @param {Bar[]} bars @param {{ label: string, format: (value: number) => string, ends: [string, string], top?: number }} axes
 */
export function barChart(bars, { label, format, ends, top: fixedTop }) {
  const { top, depth } = fixedTop ? { top: fixedTop, depth: 0 } : scaleOf(bars);
  const slots = Math.max(bars.length, LEAST_SLOTS);
  const last = bars.length - 1;
  const chosen = Math.min(chosenBars.get(label) ?? last, last);
  const choose = (/** @type {number} */ index) => (chosenBars.set(label, Math.max(0, Math.min(index, last))), redraw());
  /** @param {PointerEvent} event */
  function point(event) {
    const { left, width } = /** @type {HTMLElement} */ (event.currentTarget).getBoundingClientRect();
    choose(Math.floor(((event.clientX - left) / width) * slots));
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (!(event.key in KEY_STEPS) || event.altKey) return;
    event.preventDefault();
    choose(chosen + KEY_STEPS[event.key]);
  }
  /** @param {Bar} bar @param {number} index */
  function column({ parts, title, isMarked, isPartial }, index) {
    const classes = ['bar', isMarked && 'marked', isPartial && 'partial', index === chosen && 'chosen'].filter(Boolean).join(' ');
    const above = parts.map(([colour, size]) => size > 0 && h('i', { class: colour, '--share': size / top }));
    const below = parts.map(([colour, size]) => size < 0 && h('i', { class: colour, '--share': -size / depth }));
    return h('div', { class: classes, title }, div('above', above), depth > 0 && div('below', below));
  }
  const reading = { role: 'slider', tabindex: 0, 'aria-label': label, 'aria-valuemin': 0, 'aria-valuemax': last, 'aria-valuenow': chosen, 'aria-valuetext': bars[chosen].title };
  const ticks = depth ? [top, 0, -depth] : [top, top / 2, 0];
  const height = top + depth;
  const zero = top / (top + depth);
  return h(
    'div',
    { class: 'chart', '--slots': slots, '--filled': bars.length / slots, '--zero': zero, '--middle': (top - ticks[1]) / height },
    div('scale', ticks.map((value) => span('', format(value)))),
    h('div', { ...reading, class: bars.length > DENSE_BARS ? 'plot dense' : 'plot', onkeydown, onpointerdown: point, onpointermove: point }, bars.map(column)),
    div('ends', span('', ends[0]), bars.length > 1 && span('', ends[1])),
    div('readout', bars[chosen].title),
  );
}

/** @param {[string, string, Child?][]} entries Each a colour, its name and perhaps a figure. */
export const legend = (entries) =>
  h('ul', { class: 'legend' }, entries.map(([colour, name, figure]) => h('li', {}, h('i', { class: colour }), name, figure && h('b', {}, figure))));

/** @param {[string, number][]} parts Colours with sizes. @param {number} whole */
export function shareBar(parts, whole) {
  /** @param {[string, number]} part */
  const share = ([colour, size]) => size !== 0 && h('i', { class: size < 0 ? 'negative' : colour, '--share': Math.min(1, Math.abs(size) / whole) });
  return h('div', { class: 'shares', 'aria-hidden': 'true' }, parts.map(share));
}
