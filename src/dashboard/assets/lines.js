// Numbered lines of a saved output, a conversation or a note. `line` in the address is the one to show.
import { address, amend, linkTo, wholeNumber } from './address.js';
import { h, span } from './dom.js';
import { bytes } from './format.js';
import { words } from './language.js';
import { NEVER, use } from './loading.js';
import { marked, wordsToMark } from './marks.js';
import { stepButton } from './widgets.js';

/** @import { Attributes, Child, Fold, Lines, LinePiece, TextName } from './types.js' */

const READ_COMMAND = /(vctx-page read o[0-9a-f]{12}(?: --lines \d+-\d+)?)/;

/** Counted, so that a second jump to one line scrolls there again. */
let jumps = 0;

/** @param {number} line */
export function jumpTo(line) {
  jumps++;
  amend({ line: String(line), from: undefined });
}

/** The attributes of the element that shows the line to go to. @param {unknown} [content] Scrolls there again when it changes. @returns {Attributes} */
export const landing = (content = '') => ({ 'aria-current': 'location', jump: `${jumps} ${address.line} ${wordsToMark()} ${content}` });

/**
 * So many lines of a text from `first` on, or `null` if the text is gone.
 * @param {TextName} text @param {number} first @param {number} count @param {number} [key] Tells several boxes of one text apart.
 * @returns {Lines | null | undefined}
 */
export const useLines = ({ id, version, session, size }, first, count, key) =>
  use('lines', { session, input: { id, version } }, { key, part: { first, count }, revision: size, leastMs: NEVER, mayBeGone: true });

/** @param {TextName} text @param {Lines} part @param {{ target: number, folds?: Fold[] }} options */
export function linesBox(text, part, { target, folds = [] }) {
  const near = folds.filter((fold) => fold.last >= part.first && fold.first < part.first + part.lines.length);
  /** @param {string} line @param {number} index */
  const row = (line, index) => {
    const number = part.first + index;
    const isFolded = near.some((fold) => fold.first <= number && number <= fold.last);
    const attributes = { class: isFolded ? 'line folded' : 'line', 'data-line': number };
    const isCut = part.cut.includes(number);
    if (number !== target) return h('div', attributes, span('', linked(line), isCut && expandButton(number)));
    const piece = isCut ? usePiece(text, number) : undefined;
    return h('div', { ...attributes, ...landing(piece?.start) }, span('', piece ? pieceOfLine(piece) : linked(line)));
  };
  return h('div', { key: part.first, class: 'lines numbered', tabindex: 0, '--digits': String(part.total).length }, part.lines.map(row));
}

/** @param {number} line */
const expandButton = (line) => h('button', { type: 'button', class: 'marker', onclick: () => jumpTo(line) }, words.reader.expand);

/** As much of a long line as is shown at once: from the byte that the address names, or else around the marked words. @param {TextName} text @param {number} line @returns {LinePiece | undefined} */
function usePiece({ id, version, session }, line) {
  const start = address.from === undefined ? undefined : wholeNumber(address.from);
  return use('long_line', { session, input: { id, version, line } }, { part: { start, words: wordsToMark() }, leastMs: NEVER });
}

/** @param {LinePiece} piece */
function pieceOfLine({ text, start, end, bytes: total, previous }) {
  if (start === 0 && end === total) return marked(text);
  const go = (/** @type {number} */ to) => amend({ from: String(to) });
  const steps = span(
    'pager',
    span('grow faint', words.reader.ofLine(bytes(start), bytes(end), bytes(total))),
    stepButton(words.reader.earlierInLine, start > 0, () => go(previous)),
    stepButton(words.reader.laterInLine, end < total, () => go(end)),
  );
  return [steps, start > 0 && '…', marked(text), end < total && '…'];
}

/** In a conversation, the command in a marker leads to the output that it names. @param {string} line @returns {Child} */
function linked(line) {
  if (address.view !== 'session' || address.item) return marked(line);
  return line.split(READ_COMMAND).map((piece, index) => {
    if (index % 2 === 0) return marked(piece);
    const [, , item, , range] = piece.split(' ');
    return h('a', { href: linkTo({ view: 'session', item, line: range?.split('-')[0] }) }, marked(piece));
  });
}
