// What the model is shown of a tool's output, in each mode.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { Harness, bash, slash } from './rig/harness.mjs';
import { RUN_SUITE, SUITE, commandIn } from './rig/project.mjs';

const NOTE = '[rtk-optimizer] rtk suggests: ';

function assertFolded(result) {
  assert.match(result, /FAIL: test_total[^]*AssertionError: 41 != 42[^]*FAILED \(failures=1\)\n\[exit code: 1\]/);
  assert.match(result, /vctx-page read o/);
  assert.ok(result.length < 2000, result);
}

test('a failing run arrives folded, and its marker works inside the sandbox', async (t) => {
  const replies = [
    bash(RUN_SUITE),
    (request) => bash(commandIn(request.result(1))),
    bash('touch "$CTXKIT_HOME/proof"'),
    bash(`rtk-compress -- ${RUN_SUITE}`),
    (request) => bash(commandIn(request.result(4))),
    bash(RUN_SUITE),
  ];
  const dsh = await Harness.start(t, { files: SUITE, replies });
  const { last, stderr } = await dsh.turn('Run the tests.');
  assertFolded(last.result(1));
  assert.ok(last.result(1).endsWith(`${NOTE}rtk-compress -- ${RUN_SUITE}`));
  assert.ok(last.result(2).match(/ \.\.\. ok$/gm).length > 390);
  assert.match(last.result(3), /Read-only file system/);
  assertFolded(last.result(4));
  assert.doesNotMatch(last.result(4), /rtk-compress:|sandbox/, 'following the suggestion must not bring a warning');
  assert.ok(last.result(5).match(/ \.\.\. ok$/gm).length > 390);
  assert.doesNotMatch(stderr, /ctxkit:/);

  dsh.model.replies.push(bash(RUN_SUITE));
  assert.equal((await dsh.turn('Again.')).last.count(NOTE), 1);
});

test('a spilled output, a background job and a search are folded whole', async (t) => {
  const noisy = 'echo "error: the first line"; seq -f "step %g is done" 40000; exit 3';
  const matches = Array.from({ length: 240 }, (_, n) => `needle ${n} ${'in a haystack '.repeat(12)}\n`).join('');
  const wait = (call) => (request) => ({ tool: 'job_output', input: { job_id: request.result(call).split(' ').at(-1), wait: true } });
  const replies = [
    bash(noisy),
    (request) => bash(`${commandIn(request.result(1)).split(' --')[0]} | wc -l`),
    bash(RUN_SUITE, { run_in_background: true }),
    wait(3),
    bash(noisy, { run_in_background: true }),
    wait(5),
    { tool: 'grep', input: { pattern: 'needle' } },
  ];
  const dsh = await Harness.start(t, { files: { ...SUITE, 'hay.txt': matches }, replies });
  const { last } = await dsh.turn('Go.');
  assert.match(last.result(1), /^error: the first line\n[^]*\n\[exit code: 3\]$/);
  assert.equal(last.result(2).trim(), '40001');
  assert.match(last.result(4), /vctx-page read o[^]*41 != 42[^]*\[status: completed, exit code: 1\]$/);
  assert.match(last.result(6), /^error: the first line\n[^]*vctx-page read o[^]*exit code: 3\]$/);
  assert.match(last.result(7), /^Found 240 matches[^]*vctx-page read o/);
});

test('/rtk changes the mode at once, and settings and statistics outlive the process', async (t) => {
  const replies = [
    slash('/rtk set mode rewrite'),
    bash(RUN_SUITE),
    (request) => bash(request.result(2).split('\n')[1]),
    bash(RUN_SUITE),
    slash('/rtk set mode off'),
    bash(`${RUN_SUITE} test_shop`),
    slash('/rtk frob'),
  ];
  const dsh = await Harness.start(t, { files: SUITE, replies, config: '[paging]\nenabled = false' });
  const { last } = await dsh.turn('Go.');
  assert.equal(last.result(1), 'rtk-optimizer mode set to rewrite.');
  assert.match(last.result(2), /^Error: \[rtk-optimizer\] Run this rtk-rewritten command instead/);
  [3, 4, 6].forEach((call) => assertFolded(last.result(call)));
  assert.equal(last.count(NOTE), 0);
  assert.match(last.result(7), /unknown \/rtk subcommand "frob"/);

  dsh.model.replies.push(slash('/rtk show'), slash('/rtk set enabled false'), bash(RUN_SUITE));
  const next = (await dsh.turn('Go on.', { fresh: true })).last;
  assert.match(next.result(8), /mode: off[^]*stats: 3 call\(s\), 3 compacted/);
  assert.equal(next.result(10).match(/ \.\.\. ok$/gm).length, 400);
});

test('an install for one profile loads there, and an uninstall leaves a Harness that starts', async (t) => {
  const dsh = await Harness.start(t, { files: SUITE, replies: [bash(RUN_SUITE)], install: ['--profile', 'headless'] });
  assertFolded((await dsh.turn('Go.')).last.result(1));
  dsh.run(['ctxkit', 'uninstall', 'dsh']);
  dsh.model.replies.push(bash(RUN_SUITE));
  const { code, last } = await dsh.turn('Go.');
  assert.equal(code, 0);
  assert.equal(last.result(2).match(/ \.\.\. ok$/gm).length, 400);
});

for (const prepend of [false, true]) {
  test(`nothing that another plugin hid is shown or saved, with its listener ${prepend ? 'first' : 'last'}`, async (t) => {
    const hider = { insert: [{ id: 'hider', name: fileURLToPath(new URL('rig/hiding-plugin.mjs', import.meta.url)), config: { prepend } }] };
    // The second output is so long that the Harness puts its start, which no plugin sees, in a file.
    const replies = [bash(`cat word.txt; ${RUN_SUITE} 2>&1`), bash('cat word.txt; seq 40000')];
    const dsh = await Harness.start(t, { files: { ...SUITE, 'word.txt': 'walrus\n' }, replies, patch: [hider] });
    const { last } = await dsh.turn('Go.');
    for (const call of [1, 2]) {
      assert.doesNotMatch(last.result(call), /walrus/);
      assert.doesNotMatch(dsh.run(commandIn(last.result(call)).split(' ').slice(0, 3)), /walrus/);
    }
  });
}
