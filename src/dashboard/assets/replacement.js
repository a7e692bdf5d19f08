// The replacement policy in a sentence, "replace now", and what the last run did.
import { actionButton } from './actions.js';
import { address, linkTo } from './address.js';
import { div, h } from './dom.js';
import { bytes, time } from './format.js';
import { words } from './language.js';
import { link } from './widgets.js';

/** @import { Overview, Policy, Run } from './types.js' */

/** @param {Run} run */
const archived = (run) => words.replacement.replaced(run.evicted.length, bytes(run.before), bytes(run.after));

/** Pages that are protected are no cause where nothing had to go. @param {Run} run */
const outcome = (run) => (run.noop_reason ? words.replacement.unchanged[run.before <= run.target ? 'below_target' : run.noop_reason] : archived(run));

/** Whether a run now would find the same pages, policy and budget. @param {Run} run @param {Overview} overview */
function stillHolds(run, { now, budget, replacement: { policy } }) {
  const isSamePolicy = /** @type {(keyof Policy)[]} */ (Object.keys(policy)).every((name) => run.policy[name] === policy[name]);
  return run.epoch === now.epoch && isSamePolicy && Math.abs(run.target - (budget * policy.target_pct) / 100) < 1;
}

/** @param {Overview} overview */
export function replacementPart(overview) {
  const text = words.replacement;
  const { policy, state: { last } } = overview.replacement;
  const replaceNow = { action: 'policy_tick', fields: { session: address.session, input: { force: true } }, report: outcome };
  const isCurrent = last && stillHolds(last, overview);
  const when = text.when[policy.mode](policy.every_n, policy.threshold_pct);
  return div(
    'part',
    div('row', h('h3', { class: 'grow' }, text.title), actionButton(text.now, replaceNow, { class: 'primary' })),
    h('p', { class: 'faint' }, when, text.downTo(policy.target_pct), link(linkTo({ view: 'settings' }), text.change)),
    last && h('p', {}, text.lastRun(time(last.updated)), isCurrent || last.evicted.length ? outcome(last) : text.nothingArchived),
    isCurrent && last.missed_reason && h('p', { class: 'caution' }, text.missed[last.missed_reason](bytes(last.target))),
  );
}
