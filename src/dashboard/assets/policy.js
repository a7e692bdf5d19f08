// The form of the replacement policy. Its fields depend on each other, so it has a save button.
import { read, write } from './api.js';
import { div, h } from './dom.js';
import { words } from './language.js';
import { act, announce, watch } from './loading.js';
import { card, field, select } from './widgets.js';

/** @import { Policy, Screen } from './types.js' */

const RANGES = /** @type {const} */ ([['every_n', 1, 100], ['threshold_pct', 10, 100], ['target_pct', 5, 95], ['keep_recent', 0, 20]]);

/** @param {Screen} screen */
export function policyCard({ signal, session }) {
  const form = watch(signal, () => read('replacement_policy', { session: session?.scope }), (policy) => policyForm(policy, session?.scope));
  return card({ title: words.policy.title, aside: words.policy.reach }, form.element);
}

/** @param {Policy} policy @param {string | undefined} session */
function policyForm(policy, session) {
  const text = words.policy;
  const mode = select(text.modes, policy.mode, { 'data-key': 'mode' });
  const strategy = select(text.strategies, policy.strategy, { 'data-key': 'strategy' });
  const numbers = RANGES.map(([name, min, max]) => ({ name, min, max, input: h('input', { type: 'number', min, max, required: true, value: policy[name], 'data-key': name }) }));
  const complaint = h('p', { class: 'failed grow', role: 'alert' });

  function findMistake() {
    const wrong = numbers.find(({ input }) => !input.validity.valid);
    if (wrong) return { input: wrong.input, message: text.outOfRange(text[wrong.name][0], wrong.min, wrong.max) };
    const [, threshold, target] = numbers.map(({ input }) => input);
    return target.valueAsNumber < threshold.valueAsNumber ? undefined : { input: target, message: text.targetTooHigh };
  }

  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const mistake = findMistake();
    for (const { input } of numbers) input.ariaInvalid = String(input === mistake?.input);
    complaint.textContent = mistake?.message ?? '';
    if (mistake) return mistake.input.focus();
    const input = { mode: mode.value, strategy: strategy.value, ...Object.fromEntries(numbers.map(({ name, input }) => [name, input.valueAsNumber])) };
    act(form, async () => (await write('set_policy', { session, input }), announce(text.saved)));
  }

  const form = h(
    'form',
    { novalidate: true, onsubmit: submit },
    field(text.mode, mode),
    numbers.map(({ name, input }) => field(text[name], input)),
    field(text.strategy, strategy),
    div('row actions', complaint, h('button', { class: 'primary', 'data-key': 'save' }, text.save)),
  );
  return form;
}
