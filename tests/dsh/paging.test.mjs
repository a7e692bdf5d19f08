// Old results leave the live context in batches, and come back whole.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { COMPACTION, Harness, bash, fillingTheWindow } from './rig/harness.mjs';
import { RUN_SUITE, SUITE, commandIn, sources } from './rig/project.mjs';

const STUB = '[paged out: ';
const reads = (files) => Object.keys(files).map((file_path) => ({ tool: 'read', input: { file_path } }));
const sizes = (steps) => steps.map((step) => Buffer.byteLength(step.text));
const sum = (numbers) => numbers.reduce((total, number) => total + number);
/** Without the brackets that close the list of messages. */
const opening = (step) => step.text.slice(0, -1);

test('requests stay bounded over 80 reads, and only a batch changes what was sent', async (t) => {
  const files = sources(80);
  const plain = await Harness.start(t, { files, replies: reads(files), install: false });
  const without = sizes((await plain.turn('Read.')).steps);
  const dsh = await Harness.start(t, { files, replies: [...reads(files), (request) => bash(commandIn(request.result(1)))] });
  const { steps, last } = await dsh.turn('Read.');
  const paged = sizes(steps.slice(0, 81));

  assert.ok(without[80] > 1.9 * without[40]);
  assert.ok(Math.max(...paged.slice(40)) < 1.15 * Math.max(...paged.slice(0, 40)), String(paged));
  const batches = steps.filter((step, n) => n > 0 && step.count(STUB) > steps[n - 1].count(STUB));
  const breaks = steps.filter((step, n) => n > 0 && !step.text.startsWith(opening(steps[n - 1])));
  assert.deepEqual(breaks.map((step) => steps.indexOf(step)), batches.map((step) => steps.indexOf(step)));
  assert.ok(batches.length >= 2 && batches.length <= 10, `${batches.length} batches`);

  assert.match(last.result(1), /^\[paged out: read src\/file_0\.js, \d+ bytes: vctx-page read o\w{12}\]$/);
  assert.equal(last.result(81), steps[1].result(1));
  t.diagnostic(`largest request: ${Math.max(...without)} bytes without ctxkit, ${Math.max(...paged)} with`);
  t.diagnostic(`all requests: ${sum(without)} bytes without, ${sum(paged)} with, in ${batches.length} batches`);

  for (const harness of [plain, dsh]) {
    const { tools, context_bytes } = JSON.parse(harness.run(['ctxkit', 'replay', '--json', join(harness.dshHome, 'sessions')]));
    const largest = Math.max(...context_bytes.map((size) => size.paged));
    assert.equal(tools.read.calls, 80);
    assert.ok(Math.abs(largest / Math.max(...paged) - 1) < 0.2, `replay foretold ${largest} bytes`);
  }
});

test('a paged result outlives a restart and a compaction, and a folded one leads to its original', async (t) => {
  const files = sources(32);
  const replies = [bash(`${RUN_SUITE} 2>&1; true`), ...reads(files)];
  const dsh = await Harness.start(t, { ...COMPACTION, files: { ...files, ...SUITE }, replies });
  const first = (await dsh.turn('Read.')).last;
  assert.ok(first.result(1).startsWith(STUB) && first.result(2).startsWith(STUB));

  dsh.model.replies.push(
    bash(commandIn(first.result(1))),
    (request) => bash(commandIn(request.result(34))),
    fillingTheWindow(bash('true')),
    bash('vctx-page search landmark0x'),
    (request) => bash(`vctx-page read ${request.result(37).match(/o[0-9a-f]{12}/)?.[0]}`),
  );
  const { steps, last } = await dsh.turn('Where did I see that?');
  assert.equal(steps[0].result(2), first.result(2));
  assert.ok(steps[2].result(35).match(/ \.\.\. ok$/gm).length > 390);
  assert.ok(last.count('THE SUMMARY') === 1 && last.result(2) === undefined);
  assert.equal(last.result(38), dsh.steps[2].result(2));

  const { context_bytes } = JSON.parse(dsh.run(['ctxkit', 'replay', '--json', join(dsh.dshHome, 'sessions')]));
  assert.ok(context_bytes.at(-1).logged < context_bytes[33].logged / 4, 'replay follows the compaction');
});

test('nothing is replaced while paging is off or the store cannot be written', async (t) => {
  const files = sources(32);
  const dsh = await Harness.start(t, { files, replies: reads(files), config: '[paging]\nenabled = false' });
  assert.equal((await dsh.turn('Read.')).last.count(STUB), 0);

  dsh.write(join(dsh.home, 'config.toml'), '');
  dsh.write(join(dsh.home, 'outputs'), 'not a folder');
  const { last, stderr } = await dsh.turn('Go on.');
  assert.equal(last.count(STUB), 0);
  assert.match(stderr, /old results stay in the context/);
});
