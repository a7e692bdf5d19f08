// The page says what is so, and memory can be mended in it. Each test runs in both languages.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { card, follow, press, row, settled, shows } from './rig/browser.mjs';
import { ClaudeLog } from './rig/claude-log.mjs';
import { LONG_TITLE, seedMemory, seedWaitingTurn } from './rig/seed.mjs';
import { inBothLanguages } from './rig/visit.mjs';

const configOf = (store) => readFileSync(join(store.home, 'config.toml'), 'utf8');
const remembered = (store) => store.run(['jiyi-index', 'read', 'testing']);

inBothLanguages(({ test, words }) => {
  const { common, memory, sessions, settings } = words;
  const refresh = async (page) => (await press(page, common.refresh), settled(page));
  const pressTwice = async (place, name, question = common.confirm) => (await press(place, name), press(place, question));

  test('the session menu names the open session, however many are newer', 'session', async ({ page, store, long }) => {
    const menu = page.getByRole('combobox', { name: common.session });
    await page.locator('.chat').waitFor();
    for (let n = 0; n < 22; n++) store.pages(`newer-${n}`, ['write', { content: 'x' }]);
    await refresh(page);
    await shows(menu, 'newer-21');
    assert.equal(await menu.inputValue(), long.id);
    await page.reload();
    await shows(menu, 'newer-21');
    assert.match(await menu.locator(':checked').textContent(), new RegExp(LONG_TITLE));
  });

  test('sessions are picked by agent and by date', 'sessions', async ({ page, store }) => {
    new ClaudeLog(store, 3, new Date(2024, 2, 10, 12)).prompt('Fix the March invoices').reply('Done.').import();
    store.pages('by-hand', ['write', { content: 'x' }]);
    const lists = async (...titles) => {
      await page.getByText(sessions.count(titles.length), { exact: true }).waitFor();
      await settled(page);
      assert.deepEqual(await page.locator('main a.title').allTextContents(), titles);
    };
    await refresh(page);
    await lists('by-hand', LONG_TITLE, 'Fix the March invoices');
    await page.getByRole('searchbox', { name: sessions.filter }).fill('Claude Code');
    await lists(LONG_TITLE, 'Fix the March invoices');
    await page.getByRole('searchbox', { name: sessions.filter }).fill('');
    await lists('by-hand', LONG_TITLE, 'Fix the March invoices');
    await page.getByRole('combobox', { name: sessions.host }).selectOption({ label: 'Claude Code' });
    await lists(LONG_TITLE, 'Fix the March invoices');
    for (const end of [common.since, common.until]) await page.getByLabel(end, { exact: true }).fill('2024-03-10');
    await lists('Fix the March invoices');
  });

  test('find counts on as a conversation grows, and a deleted one says so', 'session', async ({ page, store, long, url }) => {
    await page.getByRole('searchbox', { name: words.chat.find }).fill('quokka');
    await shows(page.getByRole('status'), words.reader.matches(1, 2));
    long.prompt('And the quokka refunds?').reply('Converted.').import();
    await shows(page.getByRole('status'), words.reader.matches(1, 3));
    store.run(['vctx-page', 'delete', (await page.locator('.command code').textContent()).split(' ').at(-1)]);
    await page.getByText(words.session.deleted).waitFor();
    assert.equal(await page.getByText(LONG_TITLE).count(), 0);
    await page.goto(`${url}#session?session=never-was`);
    await page.getByText(words.session.unknown).waitFor();
  });

  test('a refused budget leaves its field, and a bad value can be mended', 'settings', async ({ page, store }) => {
    const budget = page.getByRole('spinbutton', { name: words.compression.budget.join(' ') });
    await budget.fill('12');
    await budget.press('Enter');
    await shows(page.getByRole('alert'), '“12”');
    assert.equal(await budget.inputValue(), '30000');
    await press(page, common.dismiss);

    store.configure('[compress]\nbudget = "lots"\ngit = false\n[dashboard]\nevents = 1\n');
    await page.reload();
    await shows(page.getByRole('alert'), 'compress.budget');
    assert.equal(await page.getByRole('switch', { name: words.compression.git[0] }).isChecked(), false);
    await budget.fill('9000');
    await budget.press('Enter');
    await row(page, 'compress.budget').waitFor({ state: 'detached' });
    await press(row(page, 'dashboard.events'), settings.useDefault);
    await page.getByRole('alert').waitFor({ state: 'detached' });
    assert.equal(configOf(store), '[compress]\nbudget = 9000\ngit = false\n[dashboard]\n');
  });

  test('each scope shows its own last dream, and undoes only that', 'memory', async ({ page, store }) => {
    for (const [scope, text] of [['workspace', 'The shop deploys on Mondays.'], ['global', 'I like short answers.']]) {
      store.run(['jiyi-index', 'add', '--scope', scope, text]);
      store.run(['jiyi-index', 'dream', '--offline']);
    }
    await refresh(page);
    await shows(card(page, words.dream.titles.global), 'short answers');
    await shows(card(page, words.dream.titles.workspace), 'Mondays');
    await pressTwice(card(page, words.dream.titles.workspace), words.dream.undo);
    await shows(card(page, memory.inbox), 'Mondays');
    assert.equal(await row(card(page, memory.inbox), 'short answers').count(), 0);
  });

  test('a turn that waits for a model can be dropped', 'memory', async ({ page, store }) => {
    seedWaitingTurn(store);
    await refresh(page);
    const waiting = card(page, memory.waitingTurns.title);
    await pressTwice(row(waiting, 'staging database'), memory.verdicts.drop);
    await waiting.waitFor({ state: 'detached' });
    assert.equal(JSON.parse(store.run(['jiyi-index', 'status', '--json'])).queued, 0);
  });

  test('after a restart, the old address says where to go', 'sessions', async ({ page, store, url }) => {
    await row(page, LONG_TITLE).waitFor();
    await store.stop();
    await store.serve(store.project, new URL(url).port);
    await press(page, common.refresh);
    await shows(page.getByRole('alert'), common.oldAddress);
    await page.reload();
    await page.locator(`h1:lang(${words.locale})`).waitFor();
    await shows(page.locator('p code'), 'ctxkit dashboard');
  });

  test('a fact is edited, set aside, brought back, and erased only as a second step', 'memory', async ({ page, store }) => {
    seedMemory(store);
    await refresh(page);
    await follow(card(page, memory.stored), 'Testing');
    await press(row(page, 'port 8443'), memory.edit);
    await page.getByLabel(memory.editing).fill('支付测试使用 9443 端口。');
    await press(page, memory.save);
    await shows(page.locator('#notices'), memory.corrected);
    assert.deepEqual([/9443/.test(remembered(store)), /8443/.test(remembered(store))], [true, false]);

    const setAside = card(page, memory.setAside.title);
    await press(row(page, 'nextest'), memory.forget);
    await shows(page.locator('#notices'), memory.wasSetAside);
    await row(setAside, 'nextest').waitFor();
    assert.ok(await page.evaluate(() => document.activeElement !== document.body), 'the focus stays in the page');
    assert.doesNotMatch(remembered(store), /nextest/);
    await press(setAside, memory.bringBack);
    await setAside.waitFor({ state: 'detached' });
    assert.match(remembered(store), /nextest/);

    await press(row(page, 'nextest'), memory.forget);
    await pressTwice(setAside, memory.erase, memory.confirmErase);
    await shows(page.locator('#notices'), memory.erased);
    assert.throws(() => store.run(['grep', '-r', 'nextest', join(store.home, 'memory')]), { status: 1 });
  });

  test('“Every project” holds for one fact only', 'memory', async ({ page, store }) => {
    const scope = page.getByRole('combobox', { name: memory.scope });
    await scope.selectOption('global');
    for (const text of ['I like tea.', 'The shop has a zeppelin.']) {
      await page.getByLabel(memory.fact, { exact: true }).fill(text);
      await press(page, memory.remember);
      await row(card(page, memory.inbox), text).waitFor();
      assert.equal(await scope.inputValue(), 'workspace');
    }
    assert.throws(() => store.run(['jiyi-index', 'search', 'zeppelin'], '', store.clone('https://example.test/other.git')), { status: 1 });
  });

  test('long titles and remotes show the part that differs', 'memory', async ({ page, store }) => {
    await page.setViewportSize({ width: 360, height: 800 });
    for (const name of ['billing', 'shipping']) {
      store.run(['jiyi-index', 'add', `${name} is here.`], '', store.clone(`https://git.example.test/a-large-company/its-platform-division/services/${name}.git`));
      store.run(['jiyi-index', 'add', '--topic', `How the nightly deployment works for ${name}`, `${name} goes out at night.`]);
    }
    await refresh(page);
    const remotes = page.getByRole('combobox', { name: memory.scopes.workspace }).getByRole('option', { name: 'example.test' });
    assert.deepEqual((await remotes.allTextContents()).map((name) => name.split(' ')[0]).sort(), ['billing', 'shipping']);
    const title = page.locator('a.title', { hasText: /deployment.works.for.shipping/i });
    assert.ok(await title.evaluate((link) => [...link.getClientRects()].every(({ right }) => right <= link.parentElement.getBoundingClientRect().right + 1)));
  });
});
