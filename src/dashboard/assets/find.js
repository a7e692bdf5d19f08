// Looking for a phrase in one text, and stepping through the lines that hold it. `find` in the address is the phrase.
import { address, amend, wholeNumber } from './address.js';
import { div, h } from './dom.js';
import { count } from './format.js';
import { searchBox } from './forms.js';
import { words } from './language.js';
import { jumpTo } from './lines.js';
import { NEVER, use } from './loading.js';
import { stepButton } from './widgets.js';

/** @import { Matches, TextName } from './types.js' */

/** The line to show, 0 for none, and the controls. @param {TextName} text @param {string} label */
export function useFind({ id, version, session, size }, label) {
  const query = address.find?.trim();
  /** @type {Matches | null | undefined} */
  const matches = query ? use('find_lines', { session, input: { id, version, query } }, { revision: size, leastMs: NEVER, mayBeGone: true }) : undefined;
  const target = wholeNumber(address.line) || (matches?.lines[0] ?? 0);
  const box = searchBox(label, address.find, (find) => amend({ find, line: undefined, from: undefined, mark: undefined }));
  return { target, box, steps: matches && steps(matches, target) };
}

/** @param {Matches} matches @param {number} target */
function steps({ lines, total }, target) {
  const text = words.reader;
  const before = lines.findLast((line) => line < target);
  const after = lines.find((line) => line > target);
  const summary = total ? text.matches(lines.indexOf(target) + 1, total) : words.common.noHits;
  return div(
    'pager',
    h('span', { class: 'grow faint', role: 'status' }, summary, lines.length < total && text.onlyFirst(count(lines.length))),
    stepButton(text.previous, before !== undefined, () => jumpTo(before ?? target)),
    stepButton(text.next, after !== undefined, () => jumpTo(after ?? target)),
  );
}
