// A session's checkpoints: making one, and returning to one.
import { read, write } from './api.js';
import { div, h, span } from './dom.js';
import { time } from './format.js';
import { words } from './language.js';
import { act, announce, watch } from './loading.js';
import { card, confirmButton, empty } from './widgets.js';

/** @import { Checkpoint, Screen } from './types.js' */

/** @param {Screen} screen */
export function checkpointsCard(screen) {
  const [text, session] = [words.checkpoints, screen.session?.scope];
  const label = h('input', { class: 'grow', placeholder: text.label, 'aria-label': text.label, maxlength: 1024 });
  const form = h('form', { class: 'row' }, label, h('button', {}, text.create));
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    act(form, async () => (await write('checkpoint', { session, input: { label: label.value } }), form.reset()));
  });

  /** @param {Checkpoint} checkpoint */
  const row = ({ id, label, created }) => {
    const restore = async () => (await write('restore', { session, input: { checkpoint_id: id } }), announce(text.restored));
    return h('li', { class: 'row' }, div('grow', div('clip', label || id.slice(0, 8)), span('faint', time(created))), confirmButton(id, text.restore, restore));
  };
  /** @param {Checkpoint[]} all */
  const draw = (all) => (all.length ? h('ul', { class: 'list' }, all.toReversed().map(row)) : empty(text.none));
  return card({ title: text.title, size: 'third top' }, form, watch(screen.signal, () => read('checkpoints', { session }), draw).element);
}
