// A compressed output beside its original. Choosing a marker shows the lines that it stands for.
import { read } from './api.js';
import { legend } from './charts.js';
import { div, h, span } from './dom.js';
import { bytes, percent } from './format.js';
import { words } from './language.js';
import { watch } from './loading.js';
import { card, empty, link, pager } from './widgets.js';

/** @import { Compressed, Fold, Original, Screen } from './types.js' */

/** As many as the API sends at a time. */
const WINDOW_LINES = 500;
const LINES_BEFORE_FOLD = 3;

/** @param {Screen} screen @param {string} id */
export function outputDetail({ signal }, id) {
  /** @param {Compressed} output */
  const draw = (output) => {
    const original = originalCard(signal, output);
    const heading = div('headline', h('h2', {}, h('code', {}, output.command || output.tool)), h('code', { class: 'faint' }, `vctx-page read ${output.id}`));
    return [heading, compressedCard(output, original.show), original.element];
  };
  return [link('#savings', `← ${words.views.savings}`, 'back'), watch(signal, () => read('compressed', { input: { id } }), draw).element];
}

/** @param {Compressed} output @param {(fold: Fold) => void} show */
function compressedCard(output, show) {
  const text = words.output;
  if (output.bytes_out === null) return card({ title: text.compressed, size: 'half top' }, empty(text.notFolded(output.reason ?? '')));
  /** @param {Compressed['lines'][number]} line */
  const row = ({ text, fold }) => (fold ? h('button', { type: 'button', class: 'line folded', onclick: () => show(fold) }, text) : div('line', text));
  return card(
    { title: text.compressed, aside: text.smaller(bytes(output.bytes_out), percent(1 - output.bytes_out / output.bytes_in)), size: 'half' },
    h('div', { class: 'lines', tabindex: 0 }, output.lines.map(row)),
    h('p', { class: 'faint' }, output.truncated && text.truncated, text.refolded),
  );
}

/** @param {AbortSignal} signal @param {Compressed} output */
function originalCard(signal, { id, folds, bytes_in }) {
  let [first, target] = [1, 1];

  /** @param {Original} original */
  const draw = (original) => {
    const near = folds.filter((fold) => fold.last >= original.first && fold.first < original.first + WINDOW_LINES);
    /** @param {string} line @param {number} index */
    const row = (line, index) => {
      const number = original.first + index;
      const isFolded = near.some((fold) => fold.first <= number && number <= fold.last);
      return h('div', { class: isFolded ? 'line folded' : 'line', 'data-line': number }, span('', line));
    };
    const lines = h('div', { class: 'lines numbered', tabindex: 0, '--digits': String(original.total).length }, original.lines.map(row));
    const window = { offset: original.first - 1, size: WINDOW_LINES, total: original.total };
    return [lines, pager(window, (offset) => go(offset + 1)) ?? legend(folds.length ? [['tint', words.output.folded]] : [])];
  };
  const view = watch(signal, () => read('original', { input: { id, first } }), draw);
  const element = card({ title: words.output.original, aside: bytes(bytes_in), size: 'half' }, view.element);

  /** @param {number} line */
  async function go(line) {
    target = Math.max(1, line);
    first = target - ((target - 1) % WINDOW_LINES);
    await view.reload();
    const row = /** @type {HTMLElement | null} */ (element.querySelector(`[data-line="${target}"]`));
    row?.parentElement?.scrollTo({ top: row.offsetTop });
    element.scrollIntoView({ block: 'nearest' });
  }
  /** The lines before it show too, unless they are in the window before. @param {Fold} fold */
  const show = (fold) => go(fold.first - Math.min(LINES_BEFORE_FOLD, (fold.first - 1) % WINDOW_LINES));
  return { element, show };
}
