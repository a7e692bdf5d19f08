// The dashboard as the real Harness serves it. Its own window does not start, so the panels are drawn in a stand-in.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { card, launch, open, press, shows } from '../dashboard/rig/browser.mjs';
import { bash, Harness } from './rig/harness.mjs';

const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const patch = [{ insert: [{ id: 'web-user', name: here('rig/web-user.mjs') }] }];
const printing = (number) => bash(`seq ${number}0000 ${number}1400 | tr '\\n' ' ' | fold -w 1900`);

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
  for (const path of ['index.html', 'app.js', 'api?action=sessions']) {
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
  const replies = [...Array.from({ length: 16 }, (_, index) => printing(index + 1)), { text: 'All printed.' }];
  const { get, say, visit } = await start(t, { replies, config: '[memory]\nenabled = false\n[compress]\nenabled = false\n' });
  assert.deepEqual((await get({ action: 'live', sessionId: 'absent' })).result, { hosted: true, current: null, last_request: null });
  await say('mine', 'Print <b>numbers</b>.');

  const { current, last_request: last } = (await get({ action: 'live', sessionId: 'mine' })).result;
  assert.deepEqual([current.roles.assistant, last.roles.assistant, current.roles.tool], [17, 16, 16]);
  assert.ok(current.tool_count > 0 && current.model && current.fingerprint !== last.fingerprint);
  assert.doesNotMatch(current.preview, /replayState/);
  assert.match((await get({ action: 'memory', sessionId: 'mine' })).result.status.workspace, /^project-/);

  const page = await visit('/api/ctxkit/index.html?sessionId=mine');
  const live = card(page, 'Live context');
  await shows(live, `${current.message_count} messages`);
  await live.locator('summary').click();
  await shows(live.locator('pre'), 'Print <b>numbers</b>.');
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

test('the client plugin', async (t) => {
  const { dsh, web, get, post, visit } = await start(t);
  assert.match(await (await web('/')).text(), /"ctxkit"/, 'the Harness lists it for its window');
  const page = await visit('/api/ctxkit/icon.svg');
  await page.route('**/stand-in', (route) => route.fulfill({ contentType: 'text/html', body: '<!doctype html><body>' }));
  await page.goto(`${web.origin}/stand-in`);
  const libraries = ['react', 'react-dom'].map((name) => here(`../../node_modules/${name}/umd/${name}.production.min.js`));
  for (const path of [...libraries, here('../dashboard/rig/window.js'), join(dsh.dshHome, 'ctxkit/panel.js')]) await page.addScriptTag({ path });

  const [inputBox, panel, conversation] = ['input box', 'Context panel', 'conversation'].map((name) => card(page, name));
  const frameIn = (place) => place.frameLocator('iframe');
  const enter = (session) => page.evaluate((id) => (globalThis.location.hash = id), session);
  const stored = async (session) => (await get({ action: 'session_state', session })).result;

  await t.test('a choice made before there is a session goes to the first that has none', async () => {
    await post({ action: 'set_session_enabled', session: 'settled', input: { enabled: false } });
    await inputBox.getByRole('switch', { name: 'Context · off' }).click();
    await shows(inputBox, 'Context · on');
    await enter('settled');
    await shows(panel, 'The dashboard is off for this session.');
    await enter('first');
    await shows(frameIn(panel).getByLabel('Session'), 'first');
    await enter('second');
    await shows(panel, 'The dashboard is off for this session.');
    assert.deepEqual([(await stored('settled')).enabled, (await stored('first')).enabled, (await stored('second')).configured], [false, true, false]);
  });

  await t.test('a switch that fails says so, and can be pressed again', async () => {
    const isSave = (route) => route.request().postData()?.includes('set_session_enabled');
    await page.route('**/ctxkit/api', (route) => (isSave(route) ? route.fulfill({ json: { ok: false, error: 'the disk is full' } }) : route.fallback()));
    await inputBox.getByRole('switch').click();
    await shows(inputBox.getByRole('alert'), 'the disk is full');
    await page.unroute('**/ctxkit/api');
    await inputBox.getByRole('switch').click();
    await shows(inputBox, 'Context · on');
  });

  await t.test('the tab hides the input box while it is open', async () => {
    await page.getByLabel('open the tab').check();
    await card(frameIn(conversation), 'Page occupancy').waitFor();
    await inputBox.waitFor({ state: 'hidden' });
    await page.getByLabel('open the tab').uncheck();
    await inputBox.waitFor();
  });

  await t.test('the memory entry shows memory alone', async () => {
    const memory = frameIn(card(page, 'Memory panel'));
    await memory.getByLabel('Note', { exact: true }).fill('I like tea.');
    await memory.getByLabel('Scope').selectOption('global');
    await press(memory, 'Remember');
    await shows(card(memory, 'Inbox'), 'I like tea.');
    assert.equal(await memory.getByRole('navigation').count(), 0);
  });

  await t.test('the settings section takes places away at once, and stays', async () => {
    const settings = frameIn(card(page, 'settings'));
    await settings.getByRole('switch', { name: 'As a right panel' }).click();
    await panel.waitFor({ state: 'detached' });
    await settings.getByLabel('Language').selectOption('zh');
    await shows(inputBox, '上下文 · 开');
    await settings.getByRole('switch', { name: '在 Harness 中显示看板' }).click();
    await inputBox.getByRole('switch').waitFor({ state: 'detached' });
    await card(settings, '替换策略').waitFor();
  });
});
