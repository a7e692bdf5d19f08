// The replacement policy in a sentence, "replace now", and what the last run did.
import { write } from './api.js';
import { div, h } from './dom.js';
import { bytes, time } from './format.js';
import { words } from './language.js';
import { announce } from './loading.js';
import { actionButton, link } from './widgets.js';

/** @import { Overview, Run } from './types.js' */

/** @param {Run} run */
function outcome(run) {
  const text = words.replacement;
  return run.noop_reason ? text.unchanged[run.noop_reason] : text.replaced(run.evicted.length, bytes(run.before), bytes(run.after));
}

/** @param {Overview} overview @param {string | undefined} session */
export function replacementPart({ replacement: { policy, state } }, session) {
  const [text, last] = [words.replacement, state.last];
  const replaceNow = async () => announce(outcome(await write('policy_tick', { session, input: { force: true } })));
  return div(
    'part',
    div('row', h('h3', { class: 'grow' }, text.title), actionButton('replace', text.now, replaceNow, 'primary')),
    h('p', { class: 'faint' }, text.when[policy.mode](policy.every_n, policy.threshold_pct), text.downTo(policy.target_pct), link('#settings', text.change)),
    last && h('p', {}, text.lastRun(time(last.updated)), outcome(last)),
    last?.missed_reason && h('p', { class: 'caution' }, text.missed[last.missed_reason](bytes(last.target))),
  );
}
