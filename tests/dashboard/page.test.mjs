// Each view and each action, in Chromium, on data made by the real commands.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, describe, test } from 'node:test';
import { card, launch, open, press, shows } from './rig/browser.mjs';
import { lines, seedMemory, seedOutputs, seedPages, seedSteps, SESSION } from './rig/seed.mjs';
import { Store } from './rig/store.mjs';

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

async function visit(t, view, seed = () => {}) {
  const store = new Store(t);
  const seeded = seed(store);
  return { store, seeded, page: await open(t, browser, `${await store.serve()}#${view}`) };
}

const follow = (place, name) => place.getByRole('link', { name, exact: true }).click();
const row = (place, hasText) => place.getByRole('listitem').filter({ hasText });
const configOf = (store) => readFileSync(join(store.home, 'config.toml'), 'utf8');

async function pressTwice(place, name) {
  await press(place, name);
  await press(place, 'Confirm');
}

describe('Context', () => {
  test('an empty store says what to do, and the first session appears by itself', async (t) => {
    const { store, page } = await visit(t, 'context');
    await page.getByText('No session yet').waitFor();
    store.pages('first', ['write', { content: 'x', tier: 'core' }], ['record_usage', { input_tokens: 5, cache_read_tokens: 95, source: 'simulated' }]);
    await shows(page.getByLabel('Session'), 'first · 1 page');
    await shows(card(page, 'Cache hits'), 'Nothing here is estimated.');
    await shows(card(page, 'Context size'), 'No model call');
    await page.getByText('Only the agent’s host has the live context').waitFor();

    store.pages('first', ['record_usage', { input_tokens: 25, cache_read_tokens: 75 }]);
    await shows(card(page, 'Cache hits').locator('.figure'), '75%');
  });

  test('the figures are those of the store, with paging marked', async (t) => {
    const { store, page } = await visit(t, 'context', (store) => (store.pages('other', ['write', { content: 'x' }]), seedPages(store), seedSteps(store, 16)));
    const [{ now, totals }] = store.pages(SESSION, ['dashboard']);
    await shows(card(page, 'Page occupancy'), `${Math.floor(now.occupancy * 100)}%`);
    await shows(card(page, 'Prefix survival'), `over ${totals.renders} renders`);
    assert.equal(await card(page, 'Invalidated bytes').locator('.bar .broken').count(), 1);
    const bars = await card(page, 'Context size').locator('.bar').evaluateAll((all) => all.map((bar) => ({ title: bar.title, isMarked: bar.matches('.marked') })));
    const tokens = bars.map(({ title }) => Number(title.match(/([\d,]+) tokens/)[1].replace(',', '')));
    assert.equal(bars.length, 15);
    assert.ok(bars.some((bar) => bar.isMarked));
    assert.deepEqual(bars.map((bar) => bar.isMarked), tokens.map((size, index) => size < tokens[index - 1]), 'a mark at each drop');
    await shows(card(page, 'Recent moves').getByRole('row').nth(1), 'Old invoice format');

    await page.getByLabel('Session').selectOption({ label: 'other · 1 page' });
    await shows(card(page, 'Page occupancy').locator('.figure'), /^0%/);
  });

  test('replace now archives pages, and says why a target is missed', async (t) => {
    const { store, page } = await visit(t, 'context', seedPages);
    const budget = card(page, 'Page budget');
    await press(page, 'Replace now');
    await shows(budget, /\d pages? archived/);
    await shows(card(page, 'Recent moves'), 'Replaced on request');
    await press(page, 'Replace now');
    await shows(budget, 'Already within the target.');
    for (const [target_pct, reason] of [[20, 'working pages are protected'], [5, 'core pages alone take more']]) {
      store.pages(SESSION, ['set_policy', { target_pct }]);
      await press(page, 'Replace now');
      await shows(budget, reason);
    }
  });
});

describe('Pages', () => {
  test('filter, search, revisions and moves', async (t) => {
    const { store, page, seeded: id } = await visit(t, 'pages', (store) => (seedOutputs(store), seedPages(store)));
    const list = card(page, 'Pages');
    await page.getByLabel('Tier').selectOption('archive');
    await row(list, 'Tax table').waitFor({ state: 'detached' });
    await row(list, 'Old invoice format').waitFor();
    await page.getByRole('searchbox').fill('退款');
    await shows(row(list, '退款流程').locator('mark'), '退款');
    await page.getByRole('searchbox').fill('rounds_half_cents');
    await follow(card(page, 'Saved outputs'), 'cargo test');
    await card(page, 'Original').waitFor();
    await page.goBack();
    await page.getByRole('searchbox').fill('Decimal');
    await follow(list, 'House rules');

    await shows(page.locator('pre'), 'Money is a Decimal');
    await page.getByRole('button', { name: 'Version 1' }).click();
    await shows(page.locator('pre'), 'Money is an integer');
    for (const [action, badge] of [['Unpin', 'Working'], ['Page out', 'Archive'], ['Page in', 'Working']]) {
      await press(page, action);
      await shows(page.locator('.aside .badge'), badge);
      assert.equal(store.pages(SESSION, ['read', { page_id: id }])[0].tier, badge.toLowerCase());
    }
  });

  test('a checkpoint is made, and restored on the second press', async (t) => {
    const { store, page, seeded: id } = await visit(t, 'pages', seedPages);
    await page.getByLabel('Label').fill('After it');
    await press(page, 'Create');
    await row(page, 'After it').waitFor();
    await pressTwice(row(page, 'Before the refactor'), 'Restore');
    await shows(row(page, 'Callers of round_total'), 'Archive');
    assert.match(store.pages(SESSION, ['read', { page_id: id }])[0].content, /^Money is an integer/);
  });

  test('10,000 pages cost the browser no more than a screenful', async (t) => {
    const content = lines(10_000, (n) => `landmark${n}x`.padEnd(31, ' '));
    const { page } = await visit(t, 'pages', (store) => store.pages(SESSION, ['ingest', { title: 'Log', content, page_bytes: 32 }]));
    const sizes = [];
    page.on('response', (response) => response.url().includes('api?') && sizes.push(Number(response.headers()['content-length'])));
    await page.getByText('1–25 of 10,000').waitFor();
    await press(page, 'Next');
    await row(page, 'Log [9975/10000]').waitFor();
    assert.equal(await card(page, 'Pages').getByRole('listitem').count(), 25);
    await page.getByRole('searchbox').fill('landmark4321x');
    // The first search builds the index, which a debug build on a busy machine can take past the page's patience.
    await page.addLocatorHandler(page.getByRole('button', { name: 'Retry' }).first(), (retry) => retry.click(), { noWaitAfter: true });
    await row(page, 'Log [4322/10000]').waitFor();
    await follow(page, 'Context');
    await shows(card(page, 'Outline / folded'), '10,000 pages archived');
    assert.ok(sizes.length > 2 && Math.max(...sizes) < 100_000, String(sizes));
  });
});

describe('Savings', () => {
  test('totals, and an output beside its original', async (t) => {
    const { page, seeded: printed } = await visit(t, 'savings', seedOutputs);
    await shows(card(page, 'Compressed'), '3of 4 calls');
    assert.deepEqual(await card(page, 'By tool').locator('td.main').allTextContents(), ['cargo', 'pytest', 'git']);
    assert.equal(await card(page, 'By day').locator('.bar').count(), 30);
    await page.getByRole('searchbox').fill('cargo t');
    await page.getByRole('link', { name: 'pytest -v' }).waitFor({ state: 'detached' });
    await follow(page, 'cargo test');

    const [compressed, original] = [card(page, 'Compressed'), card(page, 'Original')];
    await shows(original, '1–500 of 1,216');
    assert.deepEqual(await compressed.locator('.line').allTextContents(), printed.trimEnd().split('\n'));
    await compressed.getByRole('button', { name: '500 passing tests' }).click();
    await shows(original.locator('[data-line="703"]:not(.folded)'), 'FAILED');
    await shows(original.locator('[data-line="704"].folded'), 'applies_rate_0');
    assert.ok((await original.locator('.lines').evaluate((lines) => lines.scrollTop)) > 0);
    await press(original, 'Next');
    await shows(original, 'test result: FAILED');
  });
});

describe('Memory', () => {
  test('read, search, add, dream and forget', async (t) => {
    const { store, page } = await visit(t, 'memory', seedMemory);
    await shows(card(page, 'Global topics'), 'Preferences');
    await shows(card(page, 'Conflicts'), 'Indent with tabs.');
    await pressTwice(card(page, 'Conflicts'), 'Forget');
    await card(page, 'Conflicts').waitFor({ state: 'detached' });

    await page.getByLabel('Note', { exact: true }).fill('Staging is rebuilt at night.');
    await page.getByLabel('Topic (optional)').fill('Staging 环境');
    await press(page, 'Remember');
    await shows(card(page, 'Inbox'), 'Staging is rebuilt at night.');
    await press(page, 'Dream now');
    await shows(card(page, 'Last dream'), '2 facts');
    await card(page, 'Inbox').waitFor({ state: 'detached' });

    await follow(page, 'Staging 环境');
    await shows(card(page, 'Staging 环境'), 'Staging is rebuilt at night.');
    await pressTwice(page, 'Forget the topic');
    await shows(card(page, 'Workspace topics'), 'Testing');
    await page.getByRole('searchbox').fill('gateway');
    await pressTwice(row(page, 'port 8443'), 'Forget');
    await page.getByText('Nothing matches.').waitFor();
    assert.throws(() => store.run(['jiyi-index', 'search', 'gateway staging']), { status: 1 });
    assert.match(store.run(['jiyi-index', 'search', 'nextest']), /cargo nextest/);
  });

  test('another workspace, a refused note, and the switch', async (t) => {
    const { store, page } = await visit(t, 'memory', (store) => {
      mkdirSync(join(store.root, 'blog'));
      store.run(['git', 'init'], '', join(store.root, 'blog'));
      store.run(['jiyi-index', 'add', 'Posts are in Markdown.'], '', join(store.root, 'blog'));
    });
    await page.getByText('Nothing is remembered yet.').waitFor();
    await page.getByRole('combobox', { name: 'Workspace' }).selectOption({ index: 1 });
    await shows(card(page, 'Inbox'), 'Posts are in Markdown.');
    const note = page.getByLabel('Note', { exact: true });
    await note.fill('password: hunter2x9');
    await press(page, 'Remember');
    await shows(page.getByRole('alert'), 'holds a secret');
    assert.equal(await note.inputValue(), 'password: hunter2x9');
    await page.getByRole('switch').click();
    await page.getByText('Memory is off').waitFor();
    assert.match(configOf(store), /\[memory\]\nenabled = false/);
  });

  test('failures are in plain sight', async (t) => {
    const { page } = await visit(t, 'memory', (store) => {
      store.run(['jiyi-index', 'add', 'The port is 8443.']);
      writeFileSync(join(store.home, 'config.toml'), `[memory]\nllm_commands = ['echo "out of credit" >&2; exit 1']\n`);
      store.hook(SESSION, 'step', { turn: 1, step: 1, input: [], usage: [], injected: [], results: [] });
      const messages = [['user', 'From now on, always use pnpm in this project.'], ['assistant', 'Understood.']].map(([role, text]) => ({ id: role, role, content: [{ type: 'text', text }] }));
      let { continuations: [next] } = store.hook(SESSION, 'turn_end', { turn: 1, reason: 'completed', messages, usage: [] });
      while (next?.need.type === 'model') [next] = store.hook(SESSION, 'resume', { ...next, outcome: { type: 'failed', error: 'the model is away' } }).continuations;
      store.run(['jiyi-index', 'add', 'The cache is on disk.']);
    });
    await shows(card(page, 'Last injection'), 'Injected');
    await shows(card(page, 'Last capture'), 'the model is away');
    await press(page, 'Dream now');
    await shows(card(page, 'Last dream'), 'out of credit');
  });
});

describe('Settings', () => {
  test('the policy is checked, and saved only by its button', async (t) => {
    const { store, page } = await visit(t, 'settings');
    const [form, stored] = [card(page, 'Replacement policy'), () => store.pages(SESSION, ['replacement_policy'])[0]];
    const number = (name) => form.getByRole('spinbutton', { name });
    await form.getByLabel('Trigger').selectOption('either');
    for (const [name, wrong, complaint, right] of [['Turns between', '2.5', 'whole number from 1 to 100', '3'], ['Target', '80', 'below the threshold', '40']]) {
      await number(name).fill(wrong);
      await press(form, 'Save policy');
      await shows(form.getByRole('alert'), complaint);
      await number(name).fill(right);
    }
    await page.getByRole('switch', { name: 'Compact layout' }).click();
    await page.locator('[data-compact=true]').waitFor();
    assert.equal(stored().mode, 'manual');
    await press(form, 'Save policy');
    await page.getByText('Policy saved.').waitFor();
    assert.deepEqual(stored(), { mode: 'either', every_n: 3, threshold_pct: 80, target_pct: 40, keep_recent: 1, strategy: 'value' });
  });

  test('preferences and switches save at once, and outlive the server', async (t) => {
    const { store, page } = await visit(t, 'settings', seedPages);
    const saved = async (change) => Promise.all([page.waitForResponse((response) => response.request().method() === 'POST'), change]);
    for (const name of ['Show cache hits', 'Show recent moves', 'Compress output']) await saved(page.getByRole('switch', { name }).click());
    await saved(page.getByLabel('Theme').selectOption('dark'));
    await saved(press(page, 'Detailed'));
    await page.locator('input[value="1000"]').waitFor();
    await saved(page.getByLabel('Language').selectOption('zh'));
    await card(page, '替换策略').waitFor();
    const log = lines(400, (n) => `test case_${n} ... ok`);
    assert.equal(store.run(['rtk-compress', '--command', 'cargo test'], log), log);

    const again = await open(t, browser, (await store.stop(), await store.serve()));
    await card(again, '上下文大小').waitFor();
    assert.deepEqual([await card(again, '缓存命中').count(), await card(again, '最近换页').count()], [0, 0]);
    assert.equal(await again.locator('html').evaluate((root) => getComputedStyle(root).colorScheme), 'dark');
  });
});

describe('Every view', () => {
  test('stored text stays text, and fits a side panel in both languages', async (t) => {
    const markup = `<img src=x onerror="document.title='ran'"><script>document.title='ran'</script>${'w'.repeat(90)}`;
    const store = new Store(t);
    const [{ page: written }] = store.pages(markup, ['write', { title: markup, content: markup, summary: `${markup}!`, tags: ['<b>tag</b>'], tier: 'working' }], ['checkpoint', { label: markup }]);
    const printed = store.run(['rtk-compress', '--command', `cargo test '${markup.replaceAll("'", '')}'`], `${markup}\n${lines(400, (n) => `test case_${n} ... ok`)}`);
    store.run(['jiyi-index', 'add', '--topic', 'markup', markup]);
    const url = await store.serve();
    const views = ['context', 'pages', `pages/${written.id}`, 'savings', `savings/${printed.match(/o[0-9a-f]{12}/)[0]}`, 'memory', 'memory/scope=workspace&topic=markup', 'settings'];
    for (const locale of ['en-US', 'zh-CN']) {
      const page = await open(t, browser, url, { locale, viewport: { width: 320, height: 700 } });
      for (const view of views) {
        await page.goto(`${url}#${view}`);
        await page.reload();
        await shows(page.locator('main'), view === 'settings' ? 'rtk-compress' : '<img src=x');
        await page.locator('.loading').first().waitFor({ state: 'detached' });
        const found = await page.evaluate(() => ({ injected: document.querySelectorAll('main :is(img, script), .badge b').length, width: document.documentElement.scrollWidth, language: document.documentElement.lang }));
        assert.deepEqual(found, { injected: 0, width: 320, language: locale.replace('-US', '') }, view);
      }
    }
  });

  test('the keyboard reaches an action, and keeps its place through a refresh', async (t) => {
    const { page } = await visit(t, 'savings', seedPages);
    const focused = () => page.evaluate(() => document.activeElement.textContent);
    async function tabTo(text) {
      for (let presses = 0; presses < 20 && (await focused()) !== text; presses++) await page.keyboard.press('Tab');
      assert.equal(await focused(), text);
    }
    await page.getByText('Nothing has been compressed yet.').waitFor();
    await tabTo('Context');
    await page.keyboard.press('Enter');
    await card(page, 'Page budget').waitFor();
    await tabTo('Replace now');
    await page.keyboard.press('Enter');
    await shows(card(page, 'Page budget'), 'Last run');
    assert.equal(await focused(), 'Replace now');
  });

  test('a request that hangs times out and offers a retry', async (t) => {
    const { page } = await visit(t, 'savings', seedPages);
    await page.clock.install();
    await page.route('**/api?action=list*', () => {});
    await Promise.all([page.waitForRequest('**/api?action=list*'), follow(page, 'Pages')]);
    await page.clock.fastForward(8000);
    await shows(card(page, 'Pages').getByRole('alert'), 'No answer in 8 seconds.');
    await page.unroute('**/api?action=list*');
    await press(card(page, 'Pages'), 'Retry');
    await row(page, 'Tax table').waitFor();
  });

  test('a failed action can be retried, and a stopped server leaves the last figures', async (t) => {
    const { store, page } = await visit(t, 'context', seedPages);
    await page.route('**/api', (route) => route.abort(), { times: 1 });
    await press(page, 'Replace now');
    await press(page.locator('#notices'), 'Retry');
    await shows(card(page, 'Page budget'), 'Last run');
    await store.stop();
    await shows(page.getByRole('alert'), 'cannot be reached');
    await page.locator('.problem').nth(2).waitFor({ state: 'attached' });
    assert.equal(await page.getByRole('alert').count(), 1, 'three parts failed for one cause');
    assert.ok(await card(page, 'Page budget').isVisible());
  });

  test('broken settings are named, and a retry works once they are mended', async (t) => {
    const { store, page } = await visit(t, 'settings', (store) => (mkdirSync(store.home), writeFileSync(join(store.home, 'config.toml'), '[dashboard\n')));
    await shows(page.getByRole('alert'), 'config.toml');
    writeFileSync(join(store.home, 'config.toml'), '');
    await press(page, 'Retry');
    await card(page, 'Display').waitFor();
  });
});
