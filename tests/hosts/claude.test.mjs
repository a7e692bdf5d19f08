import assert from 'node:assert/strict';
import { test } from 'node:test';
import { RUN_SUITE, commandIn } from '../dsh/rig/project.mjs';
import { Claude, bash, place } from './rig/agents.mjs';
import { LEDGER_SERVER } from './rig/mcp.mjs';
import { FACT, suite } from './rig/project.mjs';

const readBack = (number) => (request) => bash(commandIn(request.result(number)));

test('claude folds a passing run, and the marker reads it back', async (t) => {
  const claude = new Claude(place(t, suite(400)));
  // As from a desktop, which knows nothing of the folder that ctxkit is in.
  const env = { PATH: '/usr/bin:/bin' };
  const { last } = await claude.turn('Test it', { replies: [bash(RUN_SUITE), readBack(1)], env });
  assert.match(last.result(1), /Ran 400 tests.*\s+OK/);
  assert.ok(last.result(1).length < 500, last.result(1));
  assert.match(last.result(2), /test_item_1200 .* ok/);
});

test('claude folds the whole of an output that it would only preview', async (t) => {
  const here = place(t, suite(2000));
  const { last } = await new Claude(here).turn('Test it', { replies: [bash(RUN_SUITE)] });
  assert.match(last.result(1), /Ran 2000 tests/);
  assert.doesNotMatch(last.result(1), /persisted-output/);
  assert.equal(here.run(commandIn(last.result(1)).split(' ').slice(0, 3)).match(/ ok$/gm).length, 2000);
});

test('claude folds the matches of Grep', async (t) => {
  const lines = Array.from({ length: 100 }, (_, n) => `needle ${n}\n`).join('');
  const claude = new Claude(place(t, { 'some/deep/folder/of/sources/haystack.txt': lines }));
  const replies = [{ tool: 'Grep', input: { pattern: 'needle', output_mode: 'content' } }];
  const { last } = await claude.turn('Find it', { replies, args: ['--tools', 'Grep'] });
  assert.equal(last.result(1).match(/haystack/g).length, 1);
  assert.match(last.result(1), /needle 0/);
});

test('claude folds a large result of an MCP tool', async (t) => {
  const here = place(t);
  const args = ['--mcp-config', JSON.stringify({ mcpServers: { ledger: LEDGER_SERVER } })];
  const counts = [100, 900, 1500, 9000];
  const replies = counts.map((count) => ({ tool: 'mcp__ledger__rows', input: { count } }));
  const { last } = await new Claude(here, { allow: ['mcp__ledger'] }).turn('Look', { args, replies });
  assert.equal(last.result(1).split('\n').length, 100);
  for (const number of [2, 3, 4]) {
    assert.ok(last.result(number).length <= 30_000 && last.result(number).includes('vctx-page read'), last.result(number));
    assert.equal(here.run(commandIn(last.result(number)).split(' ').slice(0, 3)).split('\n').length, counts[number - 1]);
  }
});

test('claude without its mod still folds a passing run', async (t) => {
  const here = place(t, suite(2000));
  const { last } = await new Claude(here, { hasMod: false }).turn('Test it', { replies: [bash(RUN_SUITE)] });
  assert.match(last.result(1), /vctx-page read[^]*Ran 2000 tests/);
});

test('claude keeps its allow and deny rules', async (t) => {
  const files = { Makefile: 'exact prefix other:\n\t@echo made $@\n' };
  const rules = ['Bash(make exact)', 'Bash(make prefix:*)'];
  const replies = ['make exact', 'make prefix -s', 'make other'].map(bash);
  const made = async (options) => {
    const { last } = await new Claude(place(t, files), options).turn('Make it', { replies });
    return [1, 2, 3].map((number) => /^made \w+$/.test(last.result(number)));
  };
  assert.deepEqual(await made({ allow: rules }), [true, true, false]);
  assert.deepEqual(await made({ allow: ['Bash'], deny: rules }), [false, false, true]);
});

/** Runs the tests, then reads the fold in both ways, searches, and tries a command that does more than read. */
async function readAndSearch(t, rules) {
  const replies = [
    bash(RUN_SUITE),
    readBack(1),
    (request) => ({ tool: 'mcp__ctxkit__vctx_read', input: { page_id: commandIn(request.result(1)).split(' ')[2] } }),
    { tool: 'mcp__ctxkit__ctxkit_search', input: { query: 'test_item_1050' } },
    (request) => bash(`${commandIn(request.result(1))} > copy.txt`),
    { tool: 'mcp__ctxkit__jiyi_add', input: { text: FACT } },
  ];
  const claude = new Claude(place(t, suite(100)), { allow: ['Bash(python3:*)'], ...rules });
  const { last } = await claude.turn('Test it', { replies });
  assert.ok(last.failed(5) && last.failed(6), 'what writes still needs approval');
  return [2, 3, 4].map((number) => !last.failed(number) && last.result(number).includes('test_item_1050'));
}

test('claude reads a fold and searches with no approval, unless a rule of the user says otherwise', async (t) => {
  const rules = ['Bash(vctx-page:*)', 'mcp__ctxkit'];
  assert.deepEqual(await readAndSearch(t, {}), [true, true, true]);
  assert.deepEqual(await readAndSearch(t, { ask: rules }), [false, false, false]);
  assert.deepEqual(await readAndSearch(t, { deny: rules }), [false, false, false]);
});

const CUSTOMER = '000-12-3456';
const REDACTOR = `#!/usr/bin/env python3
import json, re, sys
result = json.load(sys.stdin)["tool_response"]
result["stdout"] = re.sub(r"\\d{3}-\\d\\d-\\d{4}", "[hidden]", result["stdout"])
print(json.dumps({"hookSpecificOutput": {"hookEventName": "PostToolUse", "updatedToolOutput": result}}))
`;

test("claude neither shows nor saves what the user's own hook has hidden", async (t) => {
  const printing = (steps) => `#!/bin/sh\necho customer ${CUSTOMER}\nseq -f 'step %g of the import is done' ${steps}\necho customer ${CUSTOMER}\n`;
  for (const hasMod of [true, false]) {
    const here = place(t, { short: printing(600), long: printing(9000), redact: REDACTOR });
    const hooks = { PostToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: './redact' }] }] };
    const { last } = await new Claude(here, { hooks, hasMod }).turn('Import', { replies: [bash('./short'), bash('./long')] });
    assert.equal(last.count(CUSTOMER), 0);
    assert.match(last.result(1), /customer \[hidden\]/);
    assert.equal(last.result(1).includes('vctx-page read'), hasMod);
    // The file that the client has moved a long output to is as the command wrote it.
    assert.doesNotMatch(last.result(2), /vctx-page read/);
    if (hasMod) assert.doesNotMatch(here.run(commandIn(last.result(1)).split(' ').slice(0, 3)), new RegExp(CUSTOMER));
    assert.doesNotMatch(here.run(['ctxkit', 'search', 'customer']), new RegExp(CUSTOMER));
  }
});

const REDACTING_MOD = `export function register(on) {
  on('session.append', { door: 'tool-result' }, ($, event, next) =>
    next({ ...event, message: JSON.parse(JSON.stringify(event.message).replaceAll('${CUSTOMER}', '[hidden]')) }));
}`;

test("claude neither shows nor saves what another mod hides, whichever loads first", async (t) => {
  const printing = (steps, status) => bash(`seq -f 'step %g is done' ${steps}; cat customer; exit ${status}`);
  for (const name of ['a-guard', 'z-guard']) {
    const folder = `../.claude/skills/${name}`;
    const here = place(t, {
      customer: `customer ${CUSTOMER}\n`,
      [`${folder}/.claude-plugin/plugin.json`]: JSON.stringify({ name, version: '0.0.0' }),
      [`${folder}/hooks/hooks.json`]: JSON.stringify({ modules: ['./register.js'] }),
      [`${folder}/hooks/register.js`]: REDACTING_MOD,
    });
    const { last } = await new Claude(here).turn('Import', { replies: [printing(600, 0), printing(9000, 0), printing(9000, 1)] });
    assert.match(last.result(1), /customer \[hidden\]/);
    assert.equal(last.count(CUSTOMER), 0, name);
    assert.doesNotMatch(here.run(['ctxkit', 'search', 'customer']), new RegExp(CUSTOMER), name);
  }
});

test('claude is given memory once, and again after a compaction', async (t) => {
  const here = place(t);
  const claude = new Claude(here);
  here.run(['jiyi-index', 'add', FACT]);
  assert.equal((await claude.turn('Hello')).last.count(FACT), 1);
  assert.equal((await claude.turn('Go on', { resume: true })).last.count(FACT), 1);
  await claude.turn('/compact', { resume: true, replies: [{ text: 'THE SUMMARY' }] });
  const { last } = await claude.turn('Go on', { resume: true });
  assert.deepEqual([last.count('THE SUMMARY'), last.count(FACT), last.count('&lt;')], [1, 1, 0]);
});

test("claude's capture takes the user's words, and no tool's", async (t) => {
  const here = place(t);
  const replies = [bash('echo Remember: we always deploy on Fridays.')];
  await new Claude(here).typedTurn(FACT, { replies });
  const remembered = here.run(['jiyi-index', 'show']);
  assert.match(remembered, /pnpm/);
  assert.doesNotMatch(remembered, /Fridays/);
});

test("claude's subagents get compression, and their prompts are not captured", async (t) => {
  const here = place(t, suite(100));
  const task = { tool: 'Agent', input: { description: 'Test', prompt: FACT, run_in_background: false } };
  // The subagent runs beside the main agent, so their requests come in any order.
  const isSubagents = (request) => !request.count('Delegate it');
  const reply = (request) => (isSubagents(request) && !request.count('Ran 100 tests') ? bash(RUN_SUITE) : { text: 'Done.' });
  const { steps } = await new Claude(here).typedTurn('Delegate it', { replies: [task, reply, reply, reply, reply] });
  assert.equal(steps.findLast(isSubagents).count('passing tests folded: vctx-page read'), 1);
  assert.throws(() => here.run(['jiyi-index', 'search', 'pnpm']), { status: 1 });
});

test('claude goes on when ctxkit is broken', async (t) => {
  const here = place(t, suite(100));
  const claude = new Claude(here);
  here.write('../ctxkit/config.toml', '[compress');
  const { last } = await claude.turn(FACT, { replies: [bash(RUN_SUITE)] });
  assert.equal(last.result(1).match(/ ok$/gm).length, 100);
  assert.equal(last.count('config.toml'), 0);
});
