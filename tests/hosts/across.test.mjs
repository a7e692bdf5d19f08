import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Harness } from '../dsh/rig/harness.mjs';
import { Claude, Codex } from './rig/agents.mjs';
import { connect } from './rig/mcp.mjs';

const FACTS = {
  dsh: 'We always use pnpm in this project, never npm.',
  claude: 'Remember that the staging database is called shop_staging.',
  codex: '记住：提交信息一律用中文写。',
  mcp: 'Releases are cut from the stable branch.',
};
const WORDS = ['pnpm', 'shop_staging', '提交信息一律用中文', 'stable branch'];

test('a fact captured through any host is injected through every other', async (t) => {
  const dsh = await Harness.start(t, { config: '[memory]\nuse_host_model = false\n' });
  const agents = { dsh, claude: new Claude(dsh), codex: await new Codex(dsh).trust() };
  for (const [name, agent] of Object.entries(agents)) await agent.turn(FACTS[name]);
  await (await connect(t, dsh)).call('jiyi_add', { text: FACTS.mcp });

  const told = { mcp: (await connect(t, dsh)).client.getInstructions() };
  for (const [name, agent] of Object.entries(agents)) told[name] = (await agent.turn('Hello', { fresh: true })).last.text;
  for (const [name, text] of Object.entries(told)) {
    assert.deepEqual(WORDS.filter((words) => !text.includes(words)), [], `${name} was not told`);
  }
});
