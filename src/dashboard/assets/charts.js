// Bar charts and share bars. A colour is a class name, set in figures.css.
import { div, h, span } from './dom.js';

/** @import { Child } from './types.js' */
/** @typedef {{ parts: [string, number][], title: string, isMarked?: boolean }} Bar Its parts are colours with sizes, from the bottom up. */

/** A few bars are no wider than this many would be. */
const LEAST_SLOTS = 16;
/** Past this many, gaps would take more room than bars. */
const DENSE_BARS = 70;

/** @param {Bar} bar */
const heightOf = (bar) => bar.parts.reduce((sum, [, size]) => sum + Math.max(0, size), 0);

/** A round number at or above `value`, whose half is round too. @param {number} value */
function roundUp(value) {
  const unit = 10 ** Math.floor(Math.log10(Math.max(value, 2)));
  return unit * ([1, 1.2, 1.6, 2, 3, 4, 5, 6, 8].find((step) => step * unit >= Math.max(value, 2)) ?? 10);
}

/** @param {Bar[]} bars @param {{ label: string, format: (value: number) => string, ends: [string, string], top?: number }} axes */
export function barChart(bars, { label, format, ends, top = roundUp(Math.max(...bars.map(heightOf))) }) {
  /** @param {Bar} bar */
  const column = (bar) => {
    const parts = bar.parts.map(([colour, size]) => size > 0 && h('i', { class: colour, '--share': size / top }));
    return h('div', { class: bar.isMarked ? 'bar marked' : 'bar', title: bar.title }, parts);
  };
  const slots = Math.max(bars.length, LEAST_SLOTS);
  return h(
    'div',
    { class: 'chart', role: 'img', 'aria-label': `${label}. ${bars.at(-1)?.title}`, '--slots': slots, '--filled': bars.length / slots },
    div('scale', [top, top / 2, 0].map((value) => span('', format(value)))),
    div(bars.length > DENSE_BARS ? 'plot dense' : 'plot', bars.map(column)),
    div('ends', span('', ends[0]), bars.length > 1 && span('', ends[1])),
  );
}

/** @param {[string, string, Child?][]} entries Each a colour, its name and perhaps a figure. */
export const legend = (entries) =>
  h('ul', { class: 'legend' }, entries.map(([colour, name, figure]) => h('li', {}, h('i', { class: colour }), name, figure && h('b', {}, figure))));

/** @param {[string, number][]} parts Colours with sizes. @param {number} whole */
export const shareBar = (parts, whole) =>
  h('div', { class: 'shares', 'aria-hidden': 'true' }, parts.map(([colour, size]) => size > 0 && h('i', { class: colour, '--share': size / whole })));
