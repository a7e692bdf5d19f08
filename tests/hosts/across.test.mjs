import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Harness } from '../dsh/rig/harness.mjs';
import { Claude, Codex, addedBytes, place } from './rig/agents.mjs';
import { connect } from './rig/mcp.mjs';
import { OpenCode, Pi } from './rig/plugged.mjs';
import { FACT } from './rig/project.mjs';

const FACTS = {
  dsh: 'We always use pnpm in this project, never npm.',
  claude: 'Remember that the staging database is called shop_staging.',
  codex: '记住：提交信息一律用中文写。',
  opencode: 'Remember that invoices are numbered by the ledger service.',
  pi: 'Remember that the design files live in the atelier folder.',
  mcp: 'Releases are cut from the stable branch.',
};
const WORDS = ['pnpm', 'shop_staging', '提交信息一律用中文', 'ledger service', 'atelier folder', 'stable branch'];

const agentsIn = async (here) => ({ claude: new Claude(here), codex: await new Codex(here).trust(), opencode: new OpenCode(here), pi: new Pi(here) });

test('a fact that the user tells any host is injected through every other', async (t) => {
  const dsh = await Harness.start(t, { config: '[memory]\nuse_host_model = false\n' });
  const agents = await agentsIn(dsh);
  const shown = { dsh: (await dsh.turn(FACTS.dsh)).stderr };
  for (const [name, agent] of Object.entries(agents)) shown[name] = (await agent.typedTurn(FACTS[name])).stdout;
  await (await connect(t, dsh)).call('jiyi_add', { text: FACTS.mcp });
  assert.match(shown.dsh, /Remembered: .*pnpm/);
  assert.match(shown.codex, /Remembered: .*提交信息/);

  const told = { mcp: (await connect(t, dsh)).client.getInstructions() };
  for (const [name, agent] of Object.entries({ dsh, ...agents })) told[name] = (await agent.turn('Hello', { fresh: true })).last.text;
  for (const [name, text] of Object.entries(told)) {
    assert.deepEqual(WORDS.filter((words) => !text.includes(words)), [], `${name} was not told`);
  }
});

test("one install gives each host's model tools to save, search and forget, and a script's prompt is no fact", async (t) => {
  const names = { claude: (name) => ({ tool: `mcp__ctxkit__${name}` }), codex: (tool) => ({ namespace: 'mcp__ctxkit', tool }) };
  for (const name of ['claude', 'codex', 'opencode', 'pi']) {
    const here = place(t);
    here.run(['git', 'init', '--quiet']);
    const agent = (await agentsIn(here))[name];
    const call = (tool, input) => ({ ...(names[name]?.(tool) ?? { tool }), input });
    const replies = [
      call('jiyi_add', { text: 'The tests run with just check.' }),
      call('jiyi_add', { text: 'The quokka service is deployed by hand.' }),
      call('ctxkit_search', { query: 'quokka' }),
      call('jiyi_forget', { fact: 'The quokka service is deployed by hand.' }),
    ];
    const { steps, last } = await agent.turn(FACT, { replies });
    assert.match(last.result(1), /"id"/, name);
    assert.ok(steps[0].count('with jiyi_add'), `${name} was not told when to save`);
    assert.match(last.result(3), /deployed by hand/, name);
    const remembered = here.run(['jiyi-index', 'show']);
    assert.match(remembered, /just check/, name);
    assert.doesNotMatch(remembered, /quokka|pnpm/, name);
  }
});

for (const Host of [Claude, OpenCode, Pi]) {
  test(`${Host.name} gets four tools, and at most 1,700 more bytes in a request`, async (t) => {
    const here = place(t);
    here.run(['git', 'init', '--quiet']);
    const agent = new Host(here);
    // A project with an earlier conversation is told so.
    await agent.turn('Hello');
    const installed = (await agent.turn('Hello')).last;
    here.run(['ctxkit', 'uninstall', Host.name.toLowerCase()]);
    const added = addedBytes(installed, (await agent.turn('Hello')).last);
    t.diagnostic(`${added} bytes`);
    assert.ok(added <= 1700, `${added} bytes`);
    const tools = installed.body.tools.flatMap(({ name }) => name.match(/ctxkit_search|jiyi.*|vctx.*/) ?? []);
    assert.deepEqual(tools.sort(), ['ctxkit_search', 'jiyi_add', 'jiyi_forget', 'vctx_read']);
    assert.doesNotMatch(installed.text, /ctxkit search|jiyi-index|jiyi_search/);
  });
}
