// Saved conversations in the real Harness.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { ANSWER, EARLIER, assertRecovered, recovery } from '../conversations/lost-detail.mjs';
import { COMPACTION, Harness, bash, fillingTheWindow } from './rig/harness.mjs';

test('a detail that the summary lost comes back in one search and one read, inside the sandbox', async (t) => {
  // The Harness compacts only where the summary is the shorter.
  const replies = [bash('seq 300'), ANSWER, fillingTheWindow(bash('true')), ...recovery(bash, 4)];
  const dsh = await Harness.start(t, { replies, ...COMPACTION });
  await dsh.turn('Why does the export hang?');
  await dsh.turn('Which port was that?');
  const id = assertRecovered(dsh.steps, 4);

  const text = dsh.run(['vctx-page', 'read', id]);
  assert.deepEqual(text.match(/^User: .*/gm), ['User: Why does the export hang?', 'User: Which port was that?']);
  assert.match(text, /Assistant: Done.\n$/);
  assert.match(dsh.run(['ctxkit', 'import', 'conversations']), /^Nothing new in 1 conversation/);
});

test('a new session is told once that earlier ones can be searched', async (t) => {
  const dsh = await Harness.start(t);
  assert.equal((await dsh.turn('Hello')).last.count(EARLIER), 0);
  await dsh.turn('Hello again', { fresh: true });
  assert.equal((await dsh.turn('Go on')).last.count(EARLIER), 1);
});

test('a failed save is made up in order, and what was said while off is never saved', async (t) => {
  const dsh = await Harness.start(t);
  await dsh.turn('First zeppelin');
  dsh.env.CTXKIT = 'off';
  await dsh.turn('Hidden walrus');
  delete dsh.env.CTXKIT;
  dsh.write(join(dsh.home, 'config.toml'), '[broken');
  await dsh.turn('Second zeppelin');
  dsh.write(join(dsh.home, 'config.toml'), '');
  await dsh.turn('Third zeppelin');
  const [id] = dsh.run(['vctx-page', 'sessions', '--json']).match(/t[0-9a-f]{12}/);
  const prompts = () => dsh.run(['vctx-page', 'read', id]).match(/\w+ (zeppelin|walrus)$/gm);

  assert.deepEqual(prompts(), ['First zeppelin', 'Second zeppelin', 'Third zeppelin']);
  dsh.run(['ctxkit', 'import', 'conversations']);
  assert.equal(prompts().length, 3);
});
