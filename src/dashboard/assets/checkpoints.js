// A session's checkpoints: making one, and returning to one.
import { confirmButton, submitButton } from './actions.js';
import { address } from './address.js';
import { div, h, span } from './dom.js';
import { time } from './format.js';
import { drafted, draftOf, dropDraft, form } from './forms.js';
import { words } from './language.js';
import { use } from './loading.js';
import { card, empty, list, listPart, loaded } from './widgets.js';

/** @import { Checkpoint } from './types.js' */

const ROWS = 10;
const MAX_LABEL_CHARS = 1024;

export function checkpointsCard() {
  const text = words.checkpoints;
  const { session } = address;
  const part = listPart(ROWS, 'inner');
  const draft = `checkpoint ${session}`;
  const label = draftOf(draft);
  const create = { action: 'checkpoint', fields: { session, input: { label } }, done: () => dropDraft(draft, label), report: () => text.created };
  const input = h('input', { class: 'grow', placeholder: text.label, 'aria-label': text.label, maxlength: MAX_LABEL_CHARS, ...drafted(draft) });

  /** @param {{ deleted: string[] }} restored */
  const report = ({ deleted }) => ({ text: text.restored, warnings: deleted.length ? [text.stayDeleted(deleted.length)] : [] });
  /** @param {Checkpoint} checkpoint */
  const row = ({ id, label, created }) => {
    const restore = confirmButton(text.restore, { action: 'restore', fields: { session, input: { checkpoint_id: id } }, report });
    return h('li', { key: id, class: 'row' }, div('grow', div('prose', label || id.slice(0, 8)), span('faint', time(created))), restore);
  };
  /** @param {Checkpoint[]} all */
  const draw = (all) => [all.length ? list(part.of(all.toReversed()).map(row)) : empty(text.none), part.pager(all.length)];
  return card({ title: text.title }, form('row', input, submitButton(text.create, create)), loaded(use('checkpoints', { session }), draw));
}
