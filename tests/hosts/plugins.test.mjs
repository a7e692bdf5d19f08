// What holds in every host that has a plugin beside the Harness: Claude Code's mod, OpenCode and pi.
import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { RUN_SUITE, commandIn, sources } from '../dsh/rig/project.mjs';
import { thinkingIn } from '../dsh/rig/provider.mjs';
import { Claude, place } from './rig/agents.mjs';
import { OldPi, OpenCode, Pi } from './rig/plugged.mjs';
import { FACT, suite } from './rig/project.mjs';

const HOSTS = [
  ['claude', Claude, '.claude/skills/ctxkit/hooks'],
  ['opencode', OpenCode, '.config/opencode/ctxkit'],
  ['pi', Pi, '.pi/agent/extensions/ctxkit'],
  ['pi 0.73', OldPi, '.pi/agent/extensions/ctxkit'],
];
const WINDOW = 100_000;
const READS = 36;
const RULE = 'Read the sources, and never touch the migrations folder.';

const reading = (agent, from, to) => Array.from({ length: to - from }, (_, n) => agent.read(`src/file_${from + n}.js`));

function runInPlaceOfCtxkit(executable, pluginFolder) {
  const module = join(pluginFolder, 'installed.mjs');
  writeFileSync(module, readFileSync(module, 'utf8').replace(/"executable":"[^"]*"/, `"executable":${JSON.stringify(executable)}`));
}

/** The text of the only saved conversation, or of the newest. */
const conversationIn = (here) => here.run(['vctx-page', 'read', here.run(['vctx-page', 'sessions', '--json']).match(/t[0-9a-f]{12}/)[0]]);

/** The arguments that fork the last session. */
function forking(agent) {
  if (agent instanceof OpenCode) return ['--continue', '--fork'];
  const folder = join(agent.place.root, '.pi/agent/sessions');
  return ['--fork', join(folder, readdirSync(folder, { recursive: true }).findLast((name) => name.endsWith('.jsonl')))];
}

for (const [name, Host, pluginFolder] of HOSTS) {
  test(`${name} folds a failed run, and the marker reads it back`, async (t) => {
    // Claude Code cuts a longer failure before any plugin sees it. The others spill it to a file.
    for (const count of Host === Claude ? [100] : [100, 3000]) {
      const agent = new Host(place(t, suite(count, { fails: true, lingers: Host === OpenCode })));
      const replies = [agent.shell(RUN_SUITE), (request) => agent.shell(`${commandIn(request.result(1))} | head -n 20`)];
      // As from a desktop, which knows nothing of the folder that ctxkit is in.
      const { last } = await agent.turn('Test it', { replies, env: { PATH: '/usr/bin:/bin' } });
      assert.match(last.result(1), /41 != 42[^]*FAILED \(failures=1\)/);
      assert.ok(last.result(1).length < 1500, last.result(1));
      assert.equal(last.failed(1), Host !== OpenCode);
      assert.match(last.result(2), /test_item_1010 .* ok/);
    }
  });

  test(`${name} passes three compactions with no summary and no refusal, and keeps its first instruction after a restart`, async (t) => {
    const here = place(t, sources(READS));
    here.run(['jiyi-index', 'add', FACT]);
    const agent = new Host(here, { model: 'claude-opus-5-5', window: WINDOW });
    agent.modelOptions = { lifelike: true, binds: true };
    // pi 0.73 compacts only between turns, so there each filling of the context is a turn of its own.
    const filling = (n) => [...reading(agent, 12 * n, 12 * n + 12), { ...agent.shell(`echo mark${n}x`), tokens: WINDOW - 5000 }];
    const plans = Host === OldPi ? [0, 1, 2].map((n) => [...filling(n), { text: 'So far.', tokens: WINDOW - 5000 }]) : [[0, 1].flatMap(filling), filling(2)];
    const turns = [];
    for (const [n, replies] of [...plans, [agent.shell('true')]].entries()) {
      agent.modelOptions.firstCall = 100 * n + 1;
      turns.push(await agent.turn(n === 0 ? RULE : `Go on, part ${n}`, { resume: n > 0, replies }));
    }

    assert.deepEqual(turns.flatMap(({ summaries }) => summaries), []);
    assert.deepEqual(turns.map(({ refusals }) => refusals), turns.map(() => 0));
    assert.deepEqual(turns.map(({ steps }) => steps.length), [...plans.map((replies) => replies.length + (Host === OldPi ? 0 : 1)), 2]);
    assert.match(here.run(['ctxkit', 'stats', '--json']), /"summaries_avoided":3/);
    const { last } = turns.at(-1);
    assert.deepEqual([last.count('<conversation-brief>'), last.count(FACT), last.count('landmark0x')], [1, 1, 0]);
    for (const words of [RULE, 'Its result:\nmark2x', `Go on, part ${plans.length}`]) assert.ok(last.count(words) > 0, words);
    assert.ok(thinkingIn(last.body).blocks >= 1, 'thinking from after the brief stays');
    assert.ok(Math.max(...turns.flatMap(({ sides }) => sides.map(({ text }) => text.length)), 0) < 10_000, 'no model read the history');
    const [read] = last.text.match(/vctx-page read t[0-9a-f]{12}/);
    assert.match(here.run([...read.split(' '), '--grep', 'landmark0x']), /landmark0x/);
  });

  test(`${name} lets its summary run where the settings prefer it, and then tells the model what it lost`, async (t) => {
    const here = place(t);
    here.run(['ctxkit', 'config', 'set', 'paging.at_compaction', 'summary']);
    here.run(['jiyi-index', 'add', FACT]);
    const agent = new Host(here, { model: 'claude-opus-5-5', window: WINDOW });
    agent.modelOptions = { lifelike: true };
    const words = (n) => `The zeppelin queue holds a lock. ${`Paragraph ${n} goes on at length. `.repeat(3500)}`;
    const turns = [await agent.turn('Why does it hang?', { replies: [{ text: words(1) }] })];
    turns.push(await agent.turn('Go on', { resume: true, replies: [{ text: words(2).slice(33), tokens: WINDOW - 5000 }] }));
    turns.push(await agent.turn('And then?', { resume: true }));
    const { last } = turns[2];
    assert.ok(turns.some(({ summaries }) => summaries.length));
    assert.deepEqual([last.count('zeppelin'), last.count(FACT)], [0, 1]);
    const [read] = last.text.match(/vctx-page read t[0-9a-f]{12}/);
    assert.match(here.run([...read.split(' '), '--grep', 'zeppelin', '--around', '80']), /holds a lock/);
  });

  test(`${name} goes on when ctxkit is missing, slow or broken`, async (t) => {
    const here = place(t, suite(100, { fails: true, lingers: Host === OpenCode }));
    const agent = new Host(here);
    const standIns = ['/nowhere/ctxkit', here.write('../slow', '#!/bin/sh\nexec sleep 200\n'), here.write('../broken', '#!/bin/sh\necho nonsense\n')];
    for (const executable of standIns) {
      runInPlaceOfCtxkit(executable, join(here.root, pluginFolder));
      const { last } = await agent.turn('Test it', { replies: [agent.shell(RUN_SUITE)] });
      assert.equal(last.result(1).match(/ ok$/gm).length, 99, executable);
    }
  });
}

for (const [name, Host, pluginFolder] of HOSTS.filter(([, Host]) => Host !== Claude)) {
  test(`${name} keeps its stubs after a restart and in a fork, even with ctxkit gone`, async (t) => {
    const here = place(t, sources(READS));
    here.run(['ctxkit', 'config', 'set', 'paging.ceiling_tokens', '30000']);
    const agent = new Host(here);
    agent.modelOptions = { lifelike: true };
    const writing = agent.write('one.js', 'export const written = true;\n'.repeat(200));
    const { last } = await agent.turn('Read them all', { replies: [writing, ...reading(agent, 0, READS)] });
    assert.match(here.run(commandIn(last.result(2)).split(' ')), /landmark0x[^]*value_0_199/);
    assert.equal(last.count('written = true'), 0);

    runInPlaceOfCtxkit('/nowhere/ctxkit', join(here.root, pluginFolder));
    for (const turn of [{ resume: true }, { args: forking(agent) }]) {
      const later = (await agent.turn('Go on', turn)).last;
      assert.deepEqual([later.result(2), later.count('[paged out')], [last.result(2), last.count('[paged out')]);
    }
  });

  test(`${name} makes up a failed save in order, and never saves what was said while off`, async (t) => {
    const here = place(t);
    const agent = new Host(here);
    await agent.turn('First zeppelin');
    await agent.turn('Hidden walrus', { resume: true, env: { CTXKIT: 'off' } });
    here.write(join(here.home, 'config.toml'), '[broken');
    await agent.turn('Second zeppelin', { resume: true });
    here.write(join(here.home, 'config.toml'), '');
    await agent.turn('Third zeppelin', { resume: true });
    await agent.turn('Fourth zeppelin', { args: forking(agent) });
    here.run(['ctxkit', 'import', 'conversations']);

    assert.deepEqual(conversationIn(here).match(/^User: .*(zeppelin|walrus)/gm).map((line) => line.match(/(\w+) \w+$/)[1]), ['First', 'Second', 'Third', 'Fourth']);
    assert.throws(() => here.run(['ctxkit', 'search', 'walrus']), { status: 1 });
  });

  test(`${name} shows and saves nothing that another plugin hid, before ctxkit or after it`, async (t) => {
    const hide = (text) => `${text}.replaceAll('test_item_10', 'HIDDEN_')`;
    const inPi = `export default (pi) => pi.on('tool_result', ({ content }) => ({ content: [{ type: 'text', text: ${hide('content[0].text')} }] }));`;
    const inOpenCode = `export const Hide = async () => ({ 'tool.execute.after': async (_, result) => { result.output = ${hide('result.output')}; } });`;
    for (const file of ['aaa.js', 'zzz.js']) {
      // The first is long enough for the host to put its start, which no plugin sees, in a file.
      const here = place(t, suite(file === 'aaa.js' ? 3000 : 100, { fails: true, lingers: Host === OpenCode }));
      const agent = new Host(here);
      if (Host === OpenCode) here.write(`../.config/opencode/plugins/${file}`, inOpenCode);
      else here.write(`../.pi/agent/extensions/${file}`, inPi);
      const { last } = await agent.turn('Test it', { replies: [agent.shell(RUN_SUITE)] });
      assert.equal(last.count('test_item_10'), 0);
      assert.throws(() => here.run(['sh', '-c', 'ctxkit search \'"test_item_1010"\' | grep -F test_item_1010']), { status: 1 });
      // pi 0.73 has no event after the other extensions, so there the result is left alone.
      if (Host === OldPi) assert.equal(last.count('vctx-page read o'), 0);
      else assert.doesNotMatch(here.run(commandIn(last.result(1)).split(' ').slice(0, 3)), /test_item_10/);
    }
  });
}

test('claude leaves a /compact that the user types to the summary', async (t) => {
  const agent = new Claude(place(t, sources(12)));
  agent.modelOptions = { lifelike: true };
  await agent.turn('Read them all', { replies: reading(agent, 0, 12) });
  assert.ok((await agent.turn('/compact', { resume: true })).summaries.length > 0);
  const { last } = await agent.turn('Go on', { resume: true });
  assert.deepEqual([last.count('THE SUMMARY'), last.count('[paged out')], [1, 0]);
});

test('opencode leaves a typed /compact to the summary, and so every compaction after an undo', async (t) => {
  const agent = new OpenCode(place(t, sources(12)), { window: WINDOW });
  agent.modelOptions = { lifelike: true };
  const filling = [...reading(agent, 6, 12), { ...agent.shell('true'), tokens: WINDOW - 5000 }];
  const { summaries, last } = await agent.typedSession([...reading(agent, 0, 6), { text: 'Read.' }, { text: 'Agreed.' }, ...filling], async (post) => {
    const say = (text) => post('message', { parts: [{ type: 'text', text }] });
    await say(RULE);
    await post('summarize', { providerID: 'anthropic', modelID: agent.model });
    await post('revert', { messageID: (await say('Use the walrus library.')).info.parentID });
    await say('Read the rest.');
  });
  assert.deepEqual([summaries.length, last.count('<conversation-brief>'), last.count('walrus')], [2, 0, 0]);
});
