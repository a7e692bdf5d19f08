// Saved conversations in the real Claude Code and Codex.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ANSWER, EARLIER, assertRecovered, recovery } from '../conversations/lost-detail.mjs';
import { CLAUDE_SANDBOX, Claude, Codex, bash, exec, place } from './rig/agents.mjs';

/** The hooks saved all of the session once, and a new one hears of it. @param {Claude | Codex} agent @param {string} id */
async function assertKept(agent, id) {
  const text = agent.place.run(['vctx-page', 'read', id]);
  assert.deepEqual(text.match(/^User: .*/gm), ['User: Why does the export hang?', 'User: Thanks.', 'User: Which port was that?']);
  assert.match(text, /Assistant: Done.\n$/);
  assert.match(agent.place.run(['ctxkit', 'import', 'conversations']), /^Nothing new in 1 conversation/);
  assert.equal((await agent.turn('Hello')).last.count(EARLIER), 1);
}

test("a detail that claude's summary lost comes back in one search and one read, inside the sandbox", async (t) => {
  const claude = new Claude(place(t));
  assert.equal((await claude.turn('Why does the export hang?', { replies: [ANSWER] })).last.count(EARLIER), 0);
  // A compaction keeps the last reply.
  await claude.turn('Thanks.', { resume: true });
  await claude.turn('/compact', { resume: true, replies: [{ text: 'THE SUMMARY' }] });
  const { steps } = await claude.turn('Which port was that?', { resume: true, replies: recovery(bash, 1), args: CLAUDE_SANDBOX });
  await assertKept(claude, assertRecovered(steps, 1));
});

test("a detail that codex's summary lost comes back in one search and one read, inside the sandbox", async (t) => {
  const codex = await new Codex(place(t), { config: 'model_auto_compact_token_limit = 100000' }).trust();
  assert.equal((await codex.turn('Why does the export hang?', { replies: [ANSWER] })).last.count(EARLIER), 0);
  await codex.turn('Thanks.', { resume: true });
  const replies = [{ ...exec('true'), tokens: 200_000 }, { text: 'THE SUMMARY' }, ...recovery(exec, 3)];
  const { steps } = await codex.turn('Which port was that?', { resume: true, replies });
  await assertKept(codex, assertRecovered(steps, 3));
});

const OFF = { CTXKIT: 'off' };

/** Neither a hook nor an import has saved the words said while ctxkit was off, and the later ones are there. */
function assertOffStayedOff(here) {
  here.run(['ctxkit', 'import', 'conversations']);
  assert.match(here.run(['ctxkit', 'search', 'quokka']), /quokka/);
  assert.throws(() => here.run(['ctxkit', 'search', 'zeppelin']), { status: 1 });
}

test('what claude was told under CTXKIT=off is not saved by a resume, a fork or an import', async (t) => {
  const claude = new Claude(place(t));
  await claude.turn('The zeppelin merger closes on Friday.', { env: OFF, replies: [bash('echo zeppelin')] });
  await claude.turn('A fork about the quokka.', { resume: true, args: ['--fork-session'] });
  await claude.turn('More on the zeppelin.', { resume: true, env: OFF });
  await claude.turn('Back to the quokka.', { resume: true });
  assertOffStayedOff(claude.place);
});

test('what codex was told under CTXKIT=off is not saved by a resume or an import', async (t) => {
  const codex = await new Codex(place(t)).trust();
  await codex.turn('The zeppelin merger closes on Friday.', { env: OFF, replies: [exec('echo zeppelin')] });
  await codex.turn('Now the quokka.', { resume: true });
  assertOffStayedOff(codex.place);
});
