// Old results leave the live context in batches, and come back whole.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { COMPACTION, Harness, bash, fillingTheWindow } from './rig/harness.mjs';
import { RUN_SUITE, SUITE, commandIn, sources } from './rig/project.mjs';
import { signature, thinkingIn, tokensOf } from './rig/provider.mjs';

const STUB = '[paged out: ';
const reads = (files) => Object.keys(files).map((file_path) => ({ tool: 'read', input: { file_path } }));
const sizes = (steps) => steps.map((step) => Buffer.byteLength(step.text));
const sum = (numbers) => numbers.reduce((total, number) => total + number);
/** Without the brackets that close the list of messages. */
const opening = (step) => step.text.slice(0, -1);
/** Batches come sooner at this price than at DeepSeek's, which keeps a test short. */
const DEARER_CACHE = '[paging]\ncache_price_ratio = 0.1';
/** The Harness compacts at this share of the model's window. */
const compactingAt = (thresholdRatio) => ({ id: 'compaction-basic', config: { thresholdRatio, retainTokens: 4000 } });
const withTrueUsage = (reply) => (request) => ({ ...reply, usage: { input_tokens: tokensOf(request.body) } });
const RULE = 'Read the sources, and never touch the migrations folder.';
const summariesIn = (dsh) => dsh.model.requests.filter((request) => request.kind === 'rule').length;
const replay = (dsh) => JSON.parse(dsh.run(['ctxkit', 'replay', '--json', join(dsh.dshHome, 'sessions')]));

const PROVIDERS = {
  'a catalogue model': ['anthropic', {}],
  'a provider defined by hand': [
    'gateway',
    { api: 'anthropic-messages', models: [{ id: 'claude-opus-5-5', contextWindow: 1_000_000, maxTokens: 32_000 }] },
  ],
};

for (const [kind, [provider, profile]] of Object.entries(PROVIDERS)) {
  test(`three compactions need no summary and void no thinking, also after a restart, with ${kind}`, async (t) => {
    const files = sources(75);
    const enforcing = (reply) => (request) =>
      thinkingIn(request.body).voided > 0 ? { status: 400 } : { ...withTrueUsage(reply)(request), signature: signature(request.body) };
    const replies = [...reads(files).toSpliced(45, 0, { text: 'So far.' }), { text: 'Done.' }].map(enforcing);
    const patch = (baseURL) => [
      { id: 'llm-pi-ai', config: { providers: { [provider]: { ...profile, baseURL, apiKeyEnv: 'DEEPSEEK_API_KEY' } } } },
      { id: 'agent-default-model', config: { provider, model: 'claude-opus-5-5' } },
      compactingAt(0.05),
    ];
    // Any other model would be paged at once with these settings.
    const dsh = await Harness.start(t, { files, replies, patch, rules: COMPACTION.rules, config: `${DEARER_CACHE}\nceiling_tokens = 30000` });
    dsh.run(['jiyi-index', 'add', 'The staging port is 7001.']);
    const turns = [await dsh.turn(RULE), await dsh.turn('Go on.')];

    assert.deepEqual(turns.map(({ code, steps }) => [code, steps.length]), [[0, 46], [0, 31]], turns[0].stderr);
    assert.equal(summariesIn(dsh), 0, turns[0].stderr);
    assert.ok(Number(dsh.run(['ctxkit', 'stats', '--json']).match(/"summaries_avoided":(\d+)/)[1]) >= 3);
    const { last } = turns[1];
    assert.deepEqual([last.count('<conversation-brief>'), last.count('port is 7001'), last.count('landmark0x')], [1, 1, 0]);
    assert.ok(last.count(RULE) > 0 && last.count('Go on.') > 0);
    assert.match(dsh.run(['ctxkit', 'stats', '--json']), /"results_paged_out":0/);
  });
}

test('a request that the provider refuses as too long is made again with the brief', async (t) => {
  const files = sources(8);
  const tooLong = { status: 400, text: 'prompt is too long: 1200000 tokens > 1000000 maximum context length' };
  const dsh = await Harness.start(t, { ...COMPACTION, files, replies: [...reads(files), tooLong] });
  const { code, last, stderr } = await dsh.turn(RULE);
  assert.deepEqual([code, summariesIn(dsh), last.count('<conversation-brief>')], [0, 0, 1], stderr);
  assert.ok(last.count(RULE) > 0 && last.count('landmark7x') > 0);
});

test('a held lock on the database delays no hook past its timeout, and results still go', async (t) => {
  const files = sources(32);
  const dsh = await Harness.start(t, { files, replies: reads(files), config: '[paging]\nenabled = false' });
  dsh.run(['vctx-page', 'write', '--title', 'Note'], { input: 'Creates the database.' });
  await dsh.turn('Read.');
  dsh.write(join(dsh.home, 'config.toml'), DEARER_CACHE);
  const hold = 'import sqlite3, sys; db = sqlite3.connect(sys.argv[1]); db.execute("BEGIN EXCLUSIVE"); print(flush=True); input()';
  const holder = spawn('python3', ['-c', hold, join(dsh.home, 'pages.db')]);
  t.after(() => holder.kill());
  await once(holder.stdout, 'data');

  const { code, last, stderr } = await dsh.turn('Go on.');
  assert.ok(code === 0 && last.count(STUB) > 0, stderr);
  assert.doesNotMatch(stderr, /timed out/);
});

test('requests stay bounded over 80 reads, and only a batch changes what was sent', async (t) => {
  const files = sources(80);
  const plain = await Harness.start(t, { files, replies: reads(files), install: false });
  plain.write(join(plain.home, 'config.toml'), DEARER_CACHE);
  const without = sizes((await plain.turn('Read.')).steps);
  const replies = [...reads(files), (request) => bash(commandIn(request.result(1)))];
  const dsh = await Harness.start(t, { files, replies, config: DEARER_CACHE });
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
    const { tools, context_bytes } = replay(harness);
    const largest = Math.max(...context_bytes.map((size) => size.paged));
    assert.equal(tools.read.calls, 80);
    assert.ok(Math.abs(largest / Math.max(...paged) - 1) < 0.2, `replay foretold ${largest} bytes`);
  }
});

test('a paged result outlives a restart and a compaction, and a folded one is not saved again', async (t) => {
  const files = sources(32);
  const replies = [bash(`${RUN_SUITE} 2>&1; true`), ...reads(files)];
  const dsh = await Harness.start(t, { ...COMPACTION, files: { ...files, ...SUITE }, replies, config: `${DEARER_CACHE}\nat_compaction = 'summary'` });
  const first = (await dsh.turn('Read.')).last;
  assert.ok(first.result(1).startsWith(STUB) && first.result(2).startsWith(STUB));

  dsh.model.replies.push(
    bash(commandIn(first.result(1))),
    bash('vctx-page search test_item_399'),
    fillingTheWindow(bash('true')),
    bash('vctx-page search landmark0x'),
    (request) => bash(`vctx-page read ${request.result(37).match(/o[0-9a-f]{12}/)?.[0]}`),
  );
  const { steps, last } = await dsh.turn('Where did I see that?');
  assert.equal(steps[0].result(2), first.result(2));
  const original = commandIn(dsh.steps[1].result(1)).split(' ')[2];
  assert.ok(first.result(1).includes(original));
  assert.deepEqual([...new Set(steps[2].result(35).match(/\bo[0-9a-f]{12}/g))], [original]);
  assert.ok(last.count('THE SUMMARY') === 1 && last.result(2) === undefined);
  assert.equal(last.result(38), dsh.steps[2].result(2));

  const { context_bytes } = replay(dsh);
  assert.ok(context_bytes.at(-1).logged < context_bytes[33].logged / 4, 'replay follows the compaction');
});

test('nothing is replaced while paging is off or the store cannot be written', async (t) => {
  const files = sources(32);
  const dsh = await Harness.start(t, { files, replies: reads(files), config: '[paging]\nenabled = false' });
  assert.equal((await dsh.turn('Read.')).last.count(STUB), 0);

  dsh.write(join(dsh.home, 'config.toml'), DEARER_CACHE);
  rmSync(join(dsh.home, 'outputs'), { recursive: true, force: true });
  dsh.write(join(dsh.home, 'outputs'), 'not a folder');
  const { last, stderr } = await dsh.turn('Go on.');
  assert.equal(last.count(STUB), 0);
  assert.match(stderr, /old results stay in the context/);
});
