// Claude Code cuts a failed command's output to 10,000 characters. The mod gets the whole of it.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { RUN_SUITE, commandIn } from '../dsh/rig/project.mjs';
import { CLAUDE_SANDBOX, Claude, bash, place } from './rig/agents.mjs';
import { suite } from './rig/project.mjs';

/** The saved original that a result's marker names. */
const original = (here, result) => here.run(commandIn(result).split(' ').slice(0, 3));

for (const [where, args] of [['', []], [' in the sandbox', CLAUDE_SANDBOX]]) {
  test(`claude shows the failure at the end of a long run${where}`, async (t) => {
    const here = place(t, suite(2000, { fails: true }));
    const { last } = await new Claude(here).turn('Test it', { replies: [bash(RUN_SUITE)], args });
    assert.match(last.result(1), /^Exit code 1\n[^]*41 != 42[^]*FAILED \(failures=1\)/);
    assert.ok(last.failed(1) && last.result(1).length < 1500, last.result(1));
    assert.equal(original(here, last.result(1)).match(/ ok$/gm).length, 1999);
    assert.ok(last.items.some((item) => item.input?.command === RUN_SUITE), 'the command is as the model wrote it');
  });
}

test('claude keeps the status and the folder of commands that fail at once', async (t) => {
  const here = place(t, { 'deep/file': '' });
  const failing = (status) => bash(`seq -f 'step %g is done' 9000; echo "error: no luck in $(basename "$PWD")"; exit ${status}`);
  const statuses = [2, 3, 4, 5, 6, 7, 8, 9];
  const { last } = await new Claude(here).turn('Try', { replies: [bash('cd deep'), ...statuses.map(failing)] });
  for (const status of statuses) assert.match(last.result(status), new RegExp(`^Exit code ${status}\n[^]*error: no luck in deep`));
});

test('claude gets the whole of a failure with colours, Chinese, bad bytes and control characters', async (t) => {
  const lines = ['\\033[32mok\\033[0m %d\\r\\n', '第 %d 步 😀😀😀\\n', 'caf\\351 step %d\\n', 'a\\000b\\007 step %d\\n'];
  const replies = lines.map((line) => bash(`printf '${line}' $(seq 6000); echo 'error: the end'; exit 1`));
  const { last } = await new Claude(place(t)).turn('Try', { replies });
  for (const number of [1, 2, 3, 4]) assert.match(last.result(number), /error: the end/);
});

test('claude gives each of several failures at once its own output', async (t) => {
  const names = ['alpha', 'beta', 'gamma'];
  const rows = (name) => Array.from({ length: 5000 }, (_, n) => `${name} step ${n} is done\n`).join('');
  const here = place(t, Object.fromEntries(names.map((name) => [`${name}.log`, rows(name)])));
  // Only commands that read are run side by side.
  const [first, ...beside] = names.map((name) => bash(`cat ${name}.log no-${name}`));
  const { last } = await new Claude(here).turn('Read', { replies: [{ ...first, beside }] });
  for (const [index, id] of [1, '1_2', '1_3'].entries()) {
    assert.match(last.result(id), new RegExp(`no-${names[index]}: No such file`));
    assert.ok(original(here, last.result(id)).startsWith(rows(names[index])));
  }
});

test("claude shows the whole of a subagent's failure", async (t) => {
  const task = { tool: 'Agent', input: { description: 'Test', prompt: 'Run the tests', run_in_background: false } };
  const isSubagents = (request) => !request.count('Delegate it');
  const reply = (request) => (isSubagents(request) && !request.count('Exit code 1') ? bash(RUN_SUITE) : { text: 'Done.' });
  const claude = new Claude(place(t, suite(2000, { fails: true })));
  const { steps } = await claude.turn('Delegate it', { replies: [task, reply, reply, reply, reply] });
  assert.equal(steps.findLast(isSubagents).count('41 != 42'), 1);
});

test('claude says what is missing where the whole cannot be told from another output', async (t) => {
  const rows = Array.from({ length: 5000 }, (_, n) => `step ${n} is done\n`).join('');
  const here = place(t, { 'same.log': rows });
  const [first, second] = ['one', 'two'].map((name) => bash(`sleep 2; cat same.log no-${name}`));
  const { last } = await new Claude(here).turn('Read', { replies: [{ ...first, beside: [second] }] });
  assert.match(last.result(1), /its end is missing|no-one: No such/);
  assert.match(last.result('1_2'), /its end is missing|no-two: No such/);
  assert.doesNotMatch(last.result(1), /no-two/);
  assert.doesNotMatch(last.result('1_2'), /no-one/);
});
