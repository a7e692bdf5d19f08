import assert from 'node:assert/strict';
import { dirname } from 'node:path';
import { test } from 'node:test';
import { RUN_SUITE, commandIn } from '../dsh/rig/project.mjs';
import { place } from './rig/agents.mjs';
import { connect } from './rig/mcp.mjs';
import { FACT, suite } from './rig/project.mjs';

test('mcp lists its tools, and says which only read', async (t) => {
  const { client } = await connect(t, place(t));
  const { tools } = await client.listTools();
  const readOnly = Object.fromEntries(tools.map((tool) => [tool.name, tool.annotations.readOnlyHint]));
  assert.deepEqual(readOnly, { vctx: false, vctx_read: true, ctxkit_search: true, jiyi_add: false, jiyi_forget: false, jiyi_list: true, jiyi_search: true, jiyi_read: true });
  assert.equal(client.getServerVersion().name, 'ctxkit');
});

test('mcp offers four tools beside the hooks, and all of them on request', async (t) => {
  const here = place(t);
  const names = async () => (await (await connect(t, here, ['--no-inject'])).client.listTools()).tools.map((tool) => tool.name).sort();
  assert.deepEqual(await names(), ['ctxkit_search', 'jiyi_add', 'jiyi_forget', 'vctx_read']);
  here.run(['ctxkit', 'config', 'set', 'hook.all_tools', 'true']);
  assert.equal((await names()).length, 8);
});

test('mcp writes, finds and recalls pages, which the command sees too', async (t) => {
  const here = place(t);
  const { call } = await connect(t, here, ['--session', 'shop']);
  const vctx = async (operation, input) => JSON.parse(await call('vctx', { operation, input }));
  await vctx('write', JSON.stringify({ title: 'Refunds', content: '退款需要经理批准', tier: 'archive' }));
  const [hit] = await vctx('search', { query: '退款' });
  assert.equal(await call('vctx_read', { page_id: hit.id }), '退款需要经理批准');
  assert.match((await vctx('recall', { query: '退款' })).context.text, /经理批准/);
  assert.match(here.run(['vctx-page', '--session', 'shop', 'list']), /Refunds/);
  await assert.rejects(vctx('delete', { all: true }), /all/);
});

test('mcp reads folded output back', async (t) => {
  const here = place(t, suite(100));
  const [, , page_id] = commandIn(here.run(['rtk-compress', '--', ...RUN_SUITE.split(' ')])).split(' ');
  const { call } = await connect(t, here);
  assert.match(await call('vctx_read', { page_id, lines: '3-3' }), /^test_item_1002 .* ok\n$/);
  assert.match(await call('vctx_read', { page_id, grep: 'item_1050' }), /^51:test_item_1050/);
  assert.match(await call('vctx_read', { page_id, grep: 'absent' }), /no line matches/);
  await assert.rejects(call('vctx_read', { page_id, lines: '900-' }), /has only \d+ lines/);
});

test('mcp adds, corrects and finds facts, and refuses a secret', async (t) => {
  const here = place(t);
  const { call } = await connect(t, here);
  await call('jiyi_add', { text: 'The dev server runs on port 3000.', topic: 'setup' });
  await call('jiyi_add', { text: 'The dev server now runs on port 4000, not 3000.', topic: 'setup' });
  const { hits } = JSON.parse(await call('jiyi_search', { query: 'dev server port' }));
  assert.deepEqual(hits.map((hit) => hit.snippet), ['The dev server now runs on port 4000, not 3000.']);
  assert.match(await call('jiyi_list'), /setup/);
  assert.match(await call('jiyi_read', { path: 'setup' }), /port 4000/);
  await assert.rejects(call('jiyi_add', { text: `The token is ghp_${'a1B2c3'.repeat(6)}` }), /secret/);
});

test("mcp puts the workspace's memory in its instructions", async (t) => {
  const here = place(t);
  here.run(['jiyi-index', 'add', FACT]);
  const isTold = async (...args) => (await connect(t, here, args)).client.getInstructions()?.includes(FACT) === true;
  const elsewhere = dirname(here.write('../elsewhere/file', ''));
  assert.deepEqual([await isTold(), await isTold('--no-inject'), await isTold('-C', elsewhere)], [true, false, false]);
  here.write('../ctxkit/config.toml', '[memory]\nenabled = false\n');
  assert.equal(await isTold(), false);
  await assert.rejects((await connect(t, here)).call('jiyi_add', { text: FACT }), /switched off|disabled/);
});

test('mcp names the cause of a bad call or broken settings, and goes on', async (t) => {
  const here = place(t);
  here.write('../ctxkit/config.toml', '[memory');
  const { call } = await connect(t, here);
  await assert.rejects(call('jiyi_list'), /config\.toml[^]*hint:/);
  here.write('../ctxkit/config.toml', '');
  await assert.rejects(call('no_such_tool'), /there is no tool no_such_tool/);
  await assert.rejects(call('vctx', { operation: 'set_policy' }), /not an operation of this tool/);
  await assert.rejects(call('jiyi_add', { fact: FACT }), /needs the text "text"/);
  await assert.rejects(call('jiyi_search'), /needs the text "query"/);
  assert.deepEqual(JSON.parse(await call('jiyi_list')).topics, []);
});

test('mcp loses none of 32 writes at once', async (t) => {
  const { call } = await connect(t, place(t));
  const write = (n) => call('vctx', { operation: 'write', input: { title: `Note ${n}`, content: `Text ${n}`, tier: 'archive' } });
  await Promise.all(Array.from({ length: 32 }, (_, n) => write(n)));
  assert.equal((await call('vctx', { operation: 'list', input: { limit: 100 } })).match(/"title":"Note/g).length, 32);
});

test('mcp keeps its instructions within 2 KB, in whole lines', async (t) => {
  const here = place(t);
  const facts = Array.from({ length: 200 }, (_, n) => JSON.stringify({ id: `f${n}`, topic: 'ports', text: `Service ${n} listens on port ${7000 + n}.` }));
  here.run(['jiyi-index', 'add'], { input: facts.join('\n') });
  const instructions = (await connect(t, here)).client.getInstructions();
  assert.ok(Buffer.byteLength(instructions) <= 2048 && /listens on port \d{4}\./.test(instructions), instructions);
});
