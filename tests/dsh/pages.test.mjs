import assert from 'node:assert/strict';
import { test } from 'node:test';
import { COMPACTION, Harness, bash, fillingTheWindow, slash } from './rig/harness.mjs';

const RENDER = 'vcontext-data-v1';
const vctx = (operation, input = {}) => ({ tool: 'vctx', input: { operation, input: JSON.stringify(input) } });
const page = (dsh, args, input) => dsh.run(['vctx-page', '--session', dsh.sessionId, ...args], { input });

/** The pages of the newest render in a request. */
function rendered(request) {
  const texts = request.body.messages.flatMap((message) => message.content).map((block) => block.text ?? '');
  const line = texts.flatMap((text) => text.split('\n')).findLast((text) => text.startsWith(`{"format":"${RENDER}"`));
  return line ? JSON.parse(line).pages : [];
}
const titles = (request) => rendered(request).map(({ title }) => title);

test('a core page is injected once, and again after compaction, but nothing is for an empty store', async (t) => {
  const replies = [
    vctx('write', { content: 'archived' }),
    vctx('write', { title: '约束', content: '离线优先', tier: 'core' }),
    bash('vctx-page search 离线'),
    fillingTheWindow(bash('true')),
  ];
  const dsh = await Harness.start(t, { replies, ...COMPACTION });
  const { steps } = await dsh.turn('go');
  assert.deepEqual(steps.map((step) => step.count(RENDER)), [0, 0, 1, 1, 1]);
  assert.equal(rendered(steps[2])[0].content, '离线优先');
  assert.match(steps[3].result(3), /core +约束/, "the model's shell searches its own session");
  assert.equal(steps[4].count('THE SUMMARY'), 1);
  assert.equal((await dsh.turn('again')).last.count(RENDER), 1);
});

for (const [mode, policy, turnsUntilGone] of [
  ['manual', [], undefined],
  ['turns', ['--every-n', '3'], 2],
  ['threshold', ['--threshold-pct', '60'], 0],
  ['either', ['--every-n', '2', '--threshold-pct', '95'], 1],
]) {
  test(`a working page leaves under the ${mode} mode, and recall brings it back`, async (t) => {
    const replies = [
      vctx('write', { title: 'old', content: `lease timeout ${'-'.repeat(150)}`, tier: 'working' }),
      vctx('write', { title: 'new', content: 'x'.repeat(150), tier: 'working' }),
    ];
    const dsh = await Harness.start(t, { replies, config: '[pages]\nbudget = 1000\n' });
    dsh.run(['vctx-page', 'set-policy', '--mode', mode, ...policy]);
    let { last } = await dsh.turn('go');
    assert.deepEqual(titles(dsh.steps[1]), ['old']);
    for (let turn = 0; turn < (turnsUntilGone ?? 1); turn++) {
      assert.deepEqual(titles(last), ['old', 'new']);
      if (mode === 'manual') page(dsh, ['policy-tick', '--force']);
      ({ last } = await dsh.turn('next'));
    }
    assert.deepEqual(titles(last), ['new']);

    dsh.model.replies.push(vctx('recall', { query: 'lease' }));
    ({ last } = await dsh.turn('recall it'));
    assert.match(rendered(last).find(({ title }) => title === 'old').content, /^lease timeout/);
    assert.equal(last.result(dsh.model.replies.length).includes('lease timeout'), mode === 'threshold', 'sent twice only if it might leave unseen');
  });
}

test('superseded renders do not pile up', async (t) => {
  const note = (number) => vctx('write', { title: `note ${number}`, content: 'x'.repeat(300), tier: 'working' });
  const large = bash('seq -f "line %g of a long file" 500 | cat');
  const replies = Array.from({ length: 24 }, (_, number) => (number < 12 ? [note(number)] : [note(number), large])).flat();
  const dsh = await Harness.start(t, { replies, config: '[pages]\nbudget = 2000\n[paging]\nenabled = false\n[hook]\nenabled = false\n' });
  const { steps, last } = await dsh.turn('go');
  const counts = steps.map((step) => step.count(RENDER));
  t.diagnostic(`renders in each request: ${counts.join(' ')}`);
  assert.equal(Math.max(...counts.slice(0, 13)), 1, 'with little after it, an old render goes at once');
  assert.equal(Math.max(...counts), 3, 'with much after them, two budgets of them wait for one cache break');
  assert.equal(titles(last).at(-1), 'note 23');
});

test('usage is recorded, the model cannot steer, and the command switches the panel', async (t) => {
  const replies = [
    { ...vctx('set_policy', { mode: 'turns' }), usage: { input_tokens: 100, cache_read_input_tokens: 900 } },
    vctx('record_usage', { input_tokens: 1 }),
    vctx('delete', { all: true }),
    vctx('write', { content: 'x', importance: 2 }),
    slash('/virtual-context'),
    slash('/virtual-context ON'),
    slash('/virtual-context sideways'),
  ];
  const dsh = await Harness.start(t, { replies });
  const { last } = await dsh.turn('go');
  const expected = [/not an operation/, /not an operation/, /not available/, /from 0 to 1/, /is off/, /is on/, /usage:/];
  expected.forEach((pattern, index) => assert.match(last.result(index + 1), pattern));
  const { totals } = JSON.parse(page(dsh, ['usage', '--json']));
  assert.deepEqual([totals.calls, totals.uncached_input, totals.cache_read], [8, 800, 900]);
  assert.equal(JSON.parse(page(dsh, ['session-state', '--json'])).enabled, true);
  assert.ok(JSON.stringify(last.body.tools.find(({ name }) => name === 'vctx')).length < 600);
});
