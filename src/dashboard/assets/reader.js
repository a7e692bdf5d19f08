// A long text with numbered lines, a part at a time.
import { address } from './address.js';
import { div, h } from './dom.js';
import { useFind } from './find.js';
import { drafted, draftOf, dropDraft } from './forms.js';
import { words } from './language.js';
import { jumpTo, linesBox, useLines } from './lines.js';
import { isSettled } from './loading.js';
import { empty, loaded, pager } from './widgets.js';

/** @import { Fold, Lines, TextName } from './types.js' */

/** As many as the API sends at a time. */
const PART_LINES = 500;
/** A text of so few lines is seen at a glance, and needs no controls. */
const SHORT_LINES = 25;
const LINE_DRAFT = 'line';

/** @param {TextName} text @param {Fold[]} [folds] The lines to tint. */
export function reader(text, folds) {
  const { target, box, steps } = useFind(text, words.reader.find);
  const first = Math.max(0, Math.ceil(target / PART_LINES) - 1) * PART_LINES + 1;
  const part = useLines(text, first, PART_LINES);
  if (part === null) return empty(words.reader.gone);

  /** @param {Lines} part */
  function draw(part) {
    if (target > part.total && part.total > 0 && isSettled()) return void jumpTo(part.total);
    return [linesBox(text, part, { target, folds }), pager({ offset: first - 1, size: PART_LINES, total: part.total }, (offset) => jumpTo(offset + 1))];
  }
  const hasControls = address.find || (part && (part.total > SHORT_LINES || part.cut.length > 0));
  return [hasControls && div('row', box, lineBox()), steps, loaded(part, draw)];
}

function lineBox() {
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    const typed = draftOf(LINE_DRAFT);
    dropDraft(LINE_DRAFT, typed);
    if (Number(typed) >= 1) jumpTo(Number(typed));
  }
  const input = h('input', { type: 'number', min: 1, placeholder: words.reader.line, 'aria-label': words.reader.goToLine, ...drafted(LINE_DRAFT) });
  return h('form', { class: 'row tight', onsubmit }, input, h('button', {}, words.reader.go));
}
