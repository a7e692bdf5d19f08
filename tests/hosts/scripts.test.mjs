// What the plugins work out for themselves, where a real host would take too long to get there.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { hasAbandonedPrompts, situation } from '../../scripts/hosts/pi/history.mjs';
import { Client } from '../../scripts/hosts/shared/client.mjs';
import { smallModelAmong } from '../../scripts/hosts/shared/models.mjs';

const minutesAgo = (minutes) => Date.now() - minutes * 60_000;

test('a cache that pi has kept warm does not count as idle', () => {
  const idleMinutes = (branch) => {
    const ctx = { sessionManager: { getBranch: () => branch }, getContextUsage: () => undefined };
    return Math.floor(situation({}, ctx, [{ role: 'assistant', timestamp: minutesAgo(20) }]).idle_seconds / 60);
  };
  const refresh = (minutes) => ({ type: 'usage', kind: 'cache_warm', timestamp: new Date(minutesAgo(minutes)).toISOString() });
  assert.deepEqual([[], [refresh(30)], [refresh(15), refresh(2)]].map(idleMinutes), [20, 20, 2]);
});

test('a prompt on another branch of a session of pi is noticed', () => {
  const prompt = { message: { role: 'user' } };
  const beside = (others) => hasAbandonedPrompts({ sessionManager: { getBranch: () => [prompt], getEntries: () => [prompt, ...others] } });
  assert.deepEqual([[], [{ type: 'label' }], [prompt]].map(beside), [false, false, true]);
});

test('the model that is lent is the newest small one of the same family', () => {
  const ids = ['claude-3-haiku', 'claude-haiku-5-5', 'claude-haiku-4-5', 'gemini-3-flash', 'gemini-3-pro', 'gpt-5-mini', 'gpt-realtime-mini', 'o4-mini'];
  const lent = ['claude-opus-5-5', 'claude-haiku-4-5', 'gemini-3-pro', 'gpt-5.6', 'local'].map((own) => smallModelAmong(ids, own));
  assert.deepEqual(lent, ['claude-haiku-5-5', 'claude-haiku-4-5', 'gemini-3-flash', 'gpt-5-mini', 'local']);
});

test('a long backlog is saved in batches, in order, and stops at the first that fails', async () => {
  const client = new Client('ctxkit', async () => '', () => {});
  const batches = [];
  client.askQuickly = async ({ records }) => {
    batches.push(records.map(({ number }) => number));
    return { failed: batches.length === 2 ? ['conversations'] : [] };
  };
  const records = [1, 2, 3, 4, 5].map((number) => ({ number, text: 'x'.repeat(1_100_000) }));
  assert.deepEqual([await client.save(records), await client.save(records)], [false, true]);
  assert.deepEqual(batches, [[1, 2], [3, 4], [1, 2], [3, 4], [5]]);
});
