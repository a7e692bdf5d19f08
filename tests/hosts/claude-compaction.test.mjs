// What only Claude Code needs at a compaction. plugins.test.mjs has the cases that all hosts share.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sources } from '../dsh/rig/project.mjs';
import { Claude, bash, place } from './rig/agents.mjs';

const WINDOW = 100_000;
const BRIEF = '<conversation-brief>';
/** Makes the client compact before its next request. */
const fillingTheWindow = (reply) => ({ ...reply, tokens: WINDOW - 5000 });

function lifelike(here, options) {
  const claude = new Claude(here, { model: 'claude-opus-5-5', window: WINDOW, ...options });
  claude.modelOptions = { lifelike: true, binds: true };
  return claude;
}
const reading = (claude, from, to) => Array.from({ length: to - from }, (_, n) => claude.read(`src/file_${from + n}.js`));

test("after the brief, claude's model still has its skill, nested instructions, shell and loaded tool", async (t) => {
  const here = place(t, {
    ...sources(24),
    '.claude/skills/release/SKILL.md': '---\nname: release\ndescription: Cut a release\n---\nAlways tag with the word heron.\n',
    'billing/CLAUDE.md': 'Amounts here are whole ocelots.\n',
    'billing/sum.js': 'export const sum = 1;\n',
  });
  const claude = lifelike(here, { allow: ['Bash', 'Skill'] });
  const work = (from) => [...reading(claude, from, from + 11), fillingTheWindow(claude.read(`src/file_${from + 11}.js`))];
  const replies = [
    { tool: 'Skill', input: { skill: 'release' } },
    claude.read('billing/sum.js'),
    { tool: 'ToolSearch', input: { query: 'select:NotebookEdit', max_results: 1 } },
    { tool: 'Bash', input: { command: 'until [ -e stop ]; do sleep 1; done', run_in_background: true } },
    ...work(0),
    ...work(12),
    bash('touch stop'),
  ];
  const { steps, summaries, refusals } = await claude.turn('Release it', { replies, env: { ENABLE_TOOL_SEARCH: 'true' } });
  assert.deepEqual([summaries.length, refusals], [0, 0]);
  for (const request of [steps[16], steps[28]]) {
    assert.equal(request.count(BRIEF), 1);
    assert.ok(request.count('tag with the word heron') > 0 && request.count('whole ocelots') > 0);
    assert.match(request.text, /Still running in the background[^#]*until \[ -e stop \]/);
    assert.ok(request.body.tools.some((tool) => tool.name === 'NotebookEdit'));
  }
});

test("after the brief, claude's model still has its plan", async (t) => {
  const claude = lifelike(place(t, sources(12)));
  const writePlan = (request) => {
    const [file_path] = request.text.match(/\/[^\s"`]*\/plans\/[\w-]+\.md/);
    return { tool: 'Write', input: { file_path, content: `# Plan\n${'Look around first.\n'.repeat(300)}Then feed the quokka.\n` } };
  };
  const replies = [writePlan, ...reading(claude, 0, 11), fillingTheWindow(claude.read('src/file_11.js'))];
  const { last, summaries } = await claude.turn('Plan it', { replies, args: ['--permission-mode', 'plan'] });
  assert.deepEqual([summaries.length, last.count(BRIEF)], [0, 1]);
  assert.ok(last.count('feed the quokka') > 0);
});

test('claude summarises a conversation that is not saved', async (t) => {
  const claude = lifelike(place(t, sources(12)));
  const replies = [...reading(claude, 0, 11), fillingTheWindow(claude.read('src/file_11.js'))];
  const { last } = await claude.turn('Read them', { replies, env: { CTXKIT: 'off' } });
  assert.deepEqual([last.count('THE SUMMARY'), last.count(BRIEF)], [1, 0]);
});

test('after a /compact that the user types, claude has the summary, the commands that worked and the changed files', async (t) => {
  const claude = lifelike(place(t, { ...sources(4), Makefile: 'zeppelin:\n\t@echo built\n' }));
  await claude.turn('Build it', { replies: [claude.write('quokka.txt', 'Hello\n'), bash('make zeppelin'), ...reading(claude, 0, 4)] });
  await claude.turn('/compact', { resume: true });
  const { last } = await claude.turn('Go on', { resume: true });
  assert.deepEqual([last.count('THE SUMMARY'), last.count(BRIEF)], [1, 0]);
  assert.ok(last.count('make zeppelin') > 0 && last.count('quokka.txt') > 0);
});
