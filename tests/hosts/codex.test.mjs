import assert from 'node:assert/strict';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { RUN_SUITE, commandIn } from '../dsh/rig/project.mjs';
import { Codex, addedBytes, exec, place, scripted } from './rig/agents.mjs';
import { LEDGER_SERVER } from './rig/mcp.mjs';
import { FACT, suite } from './rig/project.mjs';

const CODE_MODE = 'gpt-6.3-astra';

test('codex folds a failed run with its status, and the marker reads it back in the sandbox', async (t) => {
  const codex = await new Codex(place(t, suite(400, { fails: true }))).trust();
  const replies = [exec(RUN_SUITE), (request) => exec(commandIn(request.result(1)))];
  const { last } = await codex.turn('Test it', { replies });
  assert.match(last.result(1), /^Process exited with code 1\n[^]*41 != 42[^]*FAILED \(failures=1\)/);
  assert.ok(last.result(1).length < 1500, last.result(1));
  assert.match(last.result(2), /test_item_1100 .* ok/);
});

test('codex folds what it would have cut, and says where its log has a gap', async (t) => {
  for (const [count, hasGap] of [[1000, false], [3000, true]]) {
    const here = place(t, suite(count));
    const { last } = await (await new Codex(here).trust()).turn('Test it', { replies: [exec(RUN_SUITE)] });
    assert.match(last.result(1), new RegExp(`^Process exited with code 0\n[^]*Ran ${count} tests`));
    assert.equal(last.result(1).includes('Codex kept only the start and the end'), hasGap);
    const saved = here.run(commandIn(last.result(1)).split(' ').slice(0, 3));
    assert.equal(saved.match(/ ok$/gm).length < count, hasGap);
  }
});

test('codex folds into the room that the model asked for', async (t) => {
  const tests = Array.from({ length: 400 }, (_, n) => `    def test_item_${1000 + n}(self): ${n % 12 ? 'pass' : `self.assertEqual(${n}, -1)`}\n`);
  const here = place(t, { 'test_shop.py': `import unittest\nclass Shop(unittest.TestCase):\n${tests.join('')}` });
  const { last } = await (await new Codex(here).trust()).turn('Test it', { replies: [exec(RUN_SUITE, { max_output_tokens: 2000 })] });
  assert.match(last.result(1), /^Process exited with code 1\n[^]*vctx-page read[^]*FAILED \(failures=34\)/);
  assert.doesNotMatch(last.result(1), /truncated/);
  assert.ok(last.result(1).length <= 8200 && last.count(' ... ok') < 20, last.result(1));
});

test('codex folds the end of a command that it had to poll', async (t) => {
  const codex = await new Codex(place(t, suite(100, { fails: true }))).trust();
  const answer = (request) => {
    const session_id = Number(request.result(1).match(/session ID (\d+)/)[1]);
    return { tool: 'write_stdin', input: { session_id, chars: '\n', yield_time_ms: 30_000 } };
  };
  const replies = [exec(`read -r; ${RUN_SUITE}`, { tty: true, yield_time_ms: 250 }), answer];
  const { last } = await codex.turn('Test it', { replies });
  assert.match(last.result(2), /^Process exited with code 1\n[^]*vctx-page read[^]*41 != 42/);
});

test('codex shows a file whole, even one longer than a hook may return', async (t) => {
  const text = Array.from({ length: 1000 }, (_, n) => `value_${n} = ${n * 7919}\n`).join('');
  const codex = await new Codex(place(t, { 'values.py': text })).trust();
  const { last } = await codex.turn('Read it', { replies: [exec('cat values.py')] });
  assert.ok(last.result(1).endsWith(text));
});

test('codex in code mode is left alone by default', async (t) => {
  const here = place(t, suite(100));
  const { last } = await (await new Codex(here, { model: CODE_MODE }).trust()).turn('Test it', { replies: [scripted(RUN_SUITE)] });
  assert.equal(last.result(1).match(/\.\.\. ok/g).length, 100);
  assert.ok(!existsSync(join(here.home, 'stats.jsonl')), 'nothing is counted for a reply that Codex ignores');
});

test('codex in code mode folds with --rewrite, where the sandbox lets it save', async (t) => {
  const here = place(t, suite(100, { fails: true }));
  const outputs = join(here.home, 'outputs');
  mkdirSync(outputs, { recursive: true });
  const config = `sandbox_workspace_write.writable_roots = [${JSON.stringify(outputs)}]`;
  const codex = await new Codex(here, { model: CODE_MODE, config, install: ['--rewrite'] }).trust();
  const run = async (sandbox) =>
    (await codex.turn('Test it', { replies: [scripted(RUN_SUITE)], args: ['--sandbox', sandbox] })).last.result(1);
  assert.equal((await run('read-only')).match(/\.\.\. ok/g).length, 99);
  const folded = await run('workspace-write');
  assert.match(folded, /"exit_code":1,.*41 != 42/);
  assert.match(here.run(commandIn(folded).split(' ')), /test_item_1010 .* ok/);
});

test('codex keeps its rules, sandbox and prompts with --rewrite', async (t) => {
  const parentOfMake = "$$(cat /proc/$$(cut -d' ' -f4 /proc/$$PPID/stat)/comm)";
  const here = place(t, { Makefile: `file:\n\t@echo started by ${parentOfMake}\n\t@yes again | head -500\n\ttouch file\n` });
  const codex = await new Codex(here, { install: ['--rewrite'] }).trust();
  const make = async (more) => (await codex.turn('Make it', { replies: [exec('make', more)] })).last.result(1);
  const rule = (decision) => here.write('../.codex/rules/default.rules', `prefix_rule(pattern=["make"], decision="${decision}")\n`);

  assert.match(await make(), /started by rtk-compress[^]*touch: .*Read-only file system/);
  assert.match(await make({ sandbox_permissions: 'require_escalated', justification: 'To write' }), /Rejected/);
  rule('forbidden');
  assert.match(await make(), /policy forbids/);
  assert.ok(!existsSync(join(here.project, 'file')));
  rule('allow');
  await make();
  assert.ok(existsSync(join(here.project, 'file')));
});

test('codex is given memory once, and again after a compaction', async (t) => {
  const here = place(t);
  const codex = await new Codex(here, { config: 'model_auto_compact_token_limit = 100000' }).trust();
  here.run(['jiyi-index', 'add', FACT]);
  assert.equal((await codex.turn('Hello')).last.count(FACT), 1);
  const replies = [{ ...exec('true'), tokens: 200_000 }, { text: 'THE SUMMARY' }];
  const { steps, last } = await codex.turn('Go on', { resume: true, replies });
  assert.equal(steps[0].count(FACT), 1);
  assert.deepEqual([last.count('THE SUMMARY'), last.count(FACT)], [1, 1]);
});

test('after a summary, codex is told the commands that worked and the files that changed', async (t) => {
  const here = place(t, { Makefile: 'zeppelin:\n\t@echo built\n' });
  const codex = await new Codex(here, { config: 'model_auto_compact_token_limit = 100000' }).trust();
  const patch = "apply_patch <<'END'\n*** Begin Patch\n*** Add File: quokka.txt\n+Hello\n*** End Patch\nEND";
  const replies = [exec(patch), { ...exec('make zeppelin'), tokens: 200_000 }, { text: 'THE SUMMARY' }];
  const { last } = await codex.turn('Build it', { replies, args: ['--sandbox', 'workspace-write'] });
  assert.equal(last.count('THE SUMMARY'), 1);
  assert.ok(last.count('make zeppelin') > 0 && last.count('quokka.txt') > 0, JSON.stringify(last.items.slice(-2)));
});

test("codex's result is left to the user's own hook, and is not saved", async (t) => {
  const verdict = JSON.stringify({ continue: false, stopReason: 'hidden', reason: 'The output is hidden.' });
  const here = place(t, { ...suite(400), hide: `#!/bin/sh\ncat > /dev/null\necho '${verdict}'\n` });
  const hooks = { PostToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: './hide' }] }] };
  here.write('../.codex/hooks.json', JSON.stringify({ hooks }));
  const { last } = await (await new Codex(here).trust()).turn('Test it', { replies: [exec(RUN_SUITE)] });
  assert.equal(last.result(1), 'The output is hidden.');
  assert.throws(() => here.run(['ctxkit', 'search', 'test_item_1200']), { status: 1 });
  assert.match(here.run(['ctxkit', 'doctor']), /may hide parts of it/);
});

test('codex starts with no warning, and gets at most 1,700 more bytes in a request', async (t) => {
  // With direct calls, Codex adds three tools of its own for the first MCP server, whoever's that is.
  const usersServer = `[mcp_servers.ledger]\ncommand = '${LEDGER_SERVER.command}'\nargs = ['${LEDGER_SERVER.args[0]}']`;
  for (const [model, config] of [['gpt-5.5', usersServer], [CODE_MODE, '']]) {
    const here = place(t);
    here.run(['git', 'init', '--quiet']);
    const codex = await new Codex(here, { model, config }).trust();
    assert.doesNotMatch((await codex.turn('Hello')).stderr, /timeout/i);
    const installed = (await codex.turn('Hello')).last;
    here.run(['ctxkit', 'uninstall', 'codex']);
    const added = addedBytes(installed, (await codex.turn('Hello')).last);
    t.diagnostic(`${model}: ${added} bytes`);
    assert.ok(added <= 1700, `${model}: ${added} bytes`);
  }
});

test('codex runs no hook before the user trusts it, as doctor says', async (t) => {
  const here = place(t);
  const codex = new Codex(here);
  here.run(['jiyi-index', 'add', FACT]);
  assert.equal((await codex.turn('Hello')).last.count(FACT), 0);
  assert.match(here.run(['ctxkit', 'doctor']), /has not been told to trust/);
  await codex.trust();
  here.run(['ctxkit', 'install', 'codex']);
  assert.equal((await codex.turn('Hello')).last.count(FACT), 1);
  assert.doesNotMatch(here.run(['ctxkit', 'doctor']), /trust/);
});

test('codex goes on when ctxkit is broken', async (t) => {
  const here = place(t, suite(100));
  const codex = await new Codex(here, { install: ['--rewrite'] }).trust();
  here.write('../ctxkit/config.toml', '[compress');
  const { last } = await codex.turn(FACT, { replies: [exec(RUN_SUITE)] });
  assert.equal(last.result(1).match(/ ok$/gm).length, 100);
  assert.equal(last.count('config.toml'), 0);
});
