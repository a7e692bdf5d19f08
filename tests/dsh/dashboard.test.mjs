// The dashboard as the real Harness serves it, and its five places in the Harness's own window.
import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { card, launch, open, press, shows } from '../dashboard/rig/browser.mjs';
import { bash, Harness } from './rig/harness.mjs';
import { tokensOf } from './rig/provider.mjs';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const patch = [{ insert: [{ id: 'web-user', name: here('rig/web-user.mjs') }] }];
const printing = (number) => bash(`seq ${number}0000 ${number}1400 | tr '\\n' ' ' | fold -w 1900`);
const withTrueUsage = (reply) => (request) => ({ ...reply, usage: { input_tokens: tokensOf(request.body) } });

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function start(t, options) {
  const dsh = await Harness.start(t, { patch, ...options });
  const web = await dsh.web();
  const answer = async (response) => ({ http: response.status, ...(await response.json()) });
  const post = async (body, path = '/api/ctxkit/api') => answer(await web(path, { method: 'POST', body: JSON.stringify(body) }));
  return {
    dsh,
    web,
    post,
    get: async (query) => answer(await web(`/api/ctxkit/api?${new URLSearchParams(query)}`)),
    say: async (sessionId, text) => assert.deepEqual(await post({ sessionId, text }, '/api/say'), { http: 200, ok: true }),
    visit: (path) => open(t, browser, web.origin + path, { extraHTTPHeaders: { cookie: web.cookie } }),
  };
}

test('the routes are behind the login, and write only by POST', async (t) => {
  const { web, get, post } = await start(t);
  for (const path of ['index.html', 'app.js', 'api?action=settings']) {
    assert.equal((await web(`/api/ctxkit/${path}`)).status, 200, path);
    assert.equal((await fetch(`${web.origin}/api/ctxkit/${path}`)).status, 401, path);
  }
  const body = JSON.stringify({ action: 'checkpoint' });
  assert.equal((await web('/api/ctxkit/api', { method: 'POST', body, headers: { origin: 'http://example.test' } })).status, 403);
  assert.equal((await web('/api/ctxkit/config.toml')).status, 404);
  assert.equal((await get({ action: 'checkpoint' })).http, 405);
  assert.equal((await post({ action: 'dance' })).http, 400);
  assert.deepEqual((await get({ action: 'checkpoints' })).result, []);
});

test('the live context, the last request and paging, in the page', async (t) => {
  const replies = [...Array.from({ length: 16 }, (_, index) => printing(index + 1)), { text: 'All printed.' }].map(withTrueUsage);
  const { get, say, visit } = await start(t, { replies, config: '[memory]\nenabled = false\n[compress]\nenabled = false\n[paging]\ncache_price_ratio = 0.5\n' });
  assert.deepEqual((await get({ action: 'live', sessionId: 'absent' })).result, { hosted: true, current: null, last_request: null });
  const secret = `ghp_${'aB3dE6gH9'.repeat(4)}`;
  await say('mine', `Print <b>numbers</b>. Use ${secret}`);

  const { current, last_request: last } = (await get({ action: 'live', sessionId: 'mine' })).result;
  assert.deepEqual([current.roles.assistant, last.roles.assistant, current.roles.tool], [17, 16, 16]);
  assert.ok(current.tool_count > 0 && current.model && current.fingerprint !== last.fingerprint);
  assert.doesNotMatch(current.preview, /replayState/);
  assert.match((await get({ action: 'memory', sessionId: 'mine' })).result.status.workspace, /^project-/);

  const page = await visit('/api/ctxkit/index.html?sessionId=mine');
  const live = card(page, 'Live context');
  await shows(live, `${current.message_count} messages`);
  await live.locator('summary').click();
  await shows(live.locator('pre'), 'Print <b>numbers</b>. Use [redacted]');
  await press(page, 'Reveal');
  await shows(live.locator('pre'), secret);
  await shows(card(page, 'Cache hits'), '17 calls');
  assert.match(await page.locator('.bar.marked').first().getAttribute('title'), /\d+ results? paged out/);

  await say('mine', 'And again.');
  await shows(live, `${current.message_count + 2} messages`);
  assert.ok(await live.locator('pre').isVisible(), 'a refresh leaves the preview open');
});

test('a dream from the dashboard asks the model of the Harness', async (t) => {
  const { dsh, get, post } = await start(t, { rules: [{ when: 'Deploys go out on Tuesdays', status: 400 }] });
  assert.equal((await post({ action: 'remember', input: { text: 'Deploys go out on Tuesdays.' } })).result.scope, 'global');
  const dreamt = await post({ action: 'dream' });
  assert.ok(dsh.model.requests.some((request) => request.kind === 'rule'));
  assert.deepEqual([dreamt.http, dreamt.via, dreamt.remaining], [200, 'rules', 0]);
  assert.match((await get({ action: 'memory' })).result.status.last_dream.warnings[0], /scripted failure/);
});

test("the five places in the Harness's window", async (t) => {
  const repair = { insert: [{ id: 'window-repair', name: here('../dashboard/rig/window-repair.mjs') }] };
  const { dsh, web, get, visit } = await start(t, { patch: [...patch, repair], replies: [{ text: 'Hello to you.' }] });
  dsh.run(['git', 'init']);
  const page = await visit('/api/ctxkit/icon.svg');
  // On a machine without a network the window would wait for one.
  await page.addInitScript(() => Object.defineProperty(globalThis.Navigator.prototype, 'onLine', { get: () => true }));
  await page.setViewportSize({ width: 1400, height: 900 });
  await page.goto(web.origin);
  const choose = (name, role = 'button') => page.getByRole(role, { name, exact: true }).first().click();
  const frame = (only) => page.locator(`iframe[src$="only=${only}"]`).last().contentFrame();
  const [inputBox, contextSwitch] = [page.locator('[data-composer-seat]'), page.getByRole('switch', { name: /^(Context|上下文) ·/ })];
  for (const name of ['Continue', 'Choose workspace', 'project', 'Open']) await choose(name);
  await page.getByRole('treeitem', { name: 'New Session' }).waitFor();

  await t.test('the switch is saved for the session, and says what was remembered or what failed', async () => {
    await contextSwitch.click();
    await shows(contextSwitch, 'Context · on');
    await page.getByRole('textbox', { name: /^Describe/ }).fill('Remember that releases are signed.');
    await choose('Send message');
    await page.getByText('Hello to you.').first().waitFor();
    await shows(inputBox.getByRole('status'), /Remembered: .*releases are signed/i);
    const isSave = (route) => route.request().postData()?.includes('set_session_enabled');
    await page.route('**/ctxkit/api', (route) => (isSave(route) ? route.fulfill({ json: { ok: false, error: 'the disk is full' } }) : route.fallback()));
    await contextSwitch.click();
    await shows(inputBox.getByRole('alert'), 'the disk is full');
    await page.unroute('**/ctxkit/api');
    const [{ name }] = (await get({ action: 'sessions', input: '{"limit":1}' })).result.sessions;
    assert.equal((await get({ action: 'session_state', session: name })).result.enabled, true);
  });

  await t.test('the tab hides the input box while it is open', async () => {
    await choose('Context', 'tab');
    await card(frame(''), 'Live context').waitFor();
    await inputBox.waitFor({ state: 'hidden' });
    await choose('Chat', 'tab');
    await inputBox.waitFor();
  });

  await t.test('the context panel', async () => {
    await choose('Open right sidebar');
    await choose(/^Context Pages/);
    await card(frame(''), 'Live context').waitFor();
  });

  await t.test("the memory panel shows the memory of the session's workspace alone", async () => {
    await choose('New tab');
    await choose(/^Memory What/);
    const memory = frame('memory');
    await memory.getByLabel('Fact', { exact: true }).fill('Deploys go out on Tuesdays.');
    await press(memory, 'Remember');
    await shows(card(memory, 'Inbox'), 'Deploys go out on Tuesdays.');
    assert.equal(await memory.getByRole('navigation').count(), 0);
    assert.match(dsh.run(['jiyi-index', 'search', '--json', 'Tuesdays']), /"scope":"workspace"/);
  });

  await t.test("the frames and the switch follow the window's theme and language", async () => {
    await choose('Account menu');
    await choose(/Settings/, 'menuitem');
    for (const name of ['Dark', 'English']) await choose(name);
    await page.getByText('中文').first().click();
    await choose('ctxkit');
    for (const only of ['memory', 'settings']) {
      await frame(only).locator('html[lang=zh-CN]').waitFor();
      assert.equal(await frame(only).locator('body').evaluate((body) => globalThis.getComputedStyle(body).backgroundColor), 'rgb(17, 20, 23)', only);
    }
    await shows(inputBox, '上下文 · 开');
  });

  await t.test('the settings section takes places away at once, and stays', async () => {
    await frame('settings').getByRole('switch', { name: '在 Harness 中显示看板' }).click();
    await inputBox.getByText('上下文 · 开').waitFor({ state: 'detached' });
    await card(frame('settings'), '替换策略').waitFor();
  });
});
