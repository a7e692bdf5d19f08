// Each view and each action, in Chromium, on data made by the real commands.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { card, follow, inView, press, pressAndConfirm, row, settled, shows } from './rig/browser.mjs';
import { lines, seedConversation, seedGuess, seedMemory, seedOutputs, seedNotes, seedSteps, SESSION, TEST_LOG } from './rig/seed.mjs';
import { Store } from './rig/store.mjs';
import { useBrowser } from './rig/visit.mjs';

const { open, visit } = useBrowser();
const configOf = (store) => readFileSync(join(store.home, 'config.toml'), 'utf8');
const idIn = (compressed) => compressed.match(/o[0-9a-f]{12}/)[0];
const searchBox = (page, name) => page.getByRole('searchbox', { name });

describe('Sessions', () => {
  test('a session has its project, host, figures, outputs and conversation', async (t) => {
    const { store, page } = await visit(t, '', seedConversation);
    await shows(row(page, 'Why do half cents round down?'), /shop.*Claude Code/);
    const { bytes_in, bytes_out } = JSON.parse(store.run(['ctxkit', 'stats', '--json']));
    await follow(page, 'Why do half cents round down?');
    await shows(card(page, 'Saved'), `${((bytes_in - bytes_out) / 1000).toFixed(1)} kB`);
    await shows(card(page, 'Conversation'), 'Round once, after tax.');
    await card(page, 'Saved outputs').getByRole('link', { name: 'cargo test' }).click();
    await card(page, 'Original').waitFor();
  });

  test('the list comes a screenful at a time, and can be filtered', async (t) => {
    const { page } = await visit(t, 'sessions', (store) => Array.from({ length: 27 }, (_, n) => store.pages(`job-${n}-x`, ['write', { content: 'x' }])));
    await page.getByText('1–25 of 27').waitFor();
    await press(page, 'Next');
    await row(page, 'job-0-x').waitFor();
    await searchBox(page, 'Filter').fill('JOB-13');
    await row(page, 'job-13-x').waitFor();
    assert.equal(await page.locator('main').getByRole('listitem').count(), 1);
  });
});

describe('Search', () => {
  test('one box finds each kind, and a hit leads to its place', async (t) => {
    const { page } = await visit(t, 'settings', (store) => (seedConversation(store), seedNotes(store), seedMemory(store), store.pages('newer', ['write', { content: 'x' }])));
    const places = [
      ['zeppelin', 'Note', () => shows(card(page, 'Old invoice format'), 'zeppelin template')],
      ['gateway', 'Memory', () => shows(card(page, 'Testing'), 'port 8443')],
      ['applies_rate_250', 'Output', () => shows(page.locator('.line[aria-current]'), 'applies_rate')],
      ['banker', 'Conversation', () => shows(page.locator('.reply [aria-current]'), 'banker')],
    ];
    for (const [query, kind, arrives] of places) {
      await searchBox(page, 'Search everything').fill(query);
      await row(page, query).filter({ has: page.getByText(kind, { exact: true }) }).getByRole('link').first().click();
      await arrives();
    }
  });
});

describe('Context', () => {
  test('an empty store says what to do, and the first session appears by itself', async (t) => {
    const { store, page } = await visit(t, 'context');
    await page.getByText('ctxkit install').waitFor();
    store.pages('first', ['write', { content: 'x', tier: 'core' }], ['record_usage', { input_tokens: 5, cache_read_tokens: 95, source: 'simulated' }]);
    await shows(page.getByRole('heading'), 'first');
    await shows(card(page, 'Cache hits'), 'Nothing here is estimated.');
    await shows(card(page, 'Context size'), 'when the host reports it');

    store.pages('first', ['record_usage', { input_tokens: 25, cache_read_tokens: 75 }]);
    await shows(card(page, 'Cache hits').locator('.figure'), '75%');
  });

  test('the figures are those of the store, with paging marked', async (t) => {
    const { store, page } = await visit(t, 'context', (store) => (store.pages('other', ['write', { content: 'x' }]), seedNotes(store), seedSteps(store, 16)));
    const [{ now, totals }] = store.pages(SESSION, ['dashboard']);
    await shows(card(page, 'Note occupancy'), `${Math.round(now.occupancy * 100)}%`);
    await shows(card(page, 'Prefix survival'), `over ${totals.renders} renders`);
    assert.equal(await card(page, 'Invalidated bytes').locator('.bar .broken').count(), 1);
    const bars = await card(page, 'Context size').locator('.bar').evaluateAll((all) => all.map((bar) => ({ title: bar.title, isMarked: bar.matches('.marked') })));
    const tokens = bars.map(({ title }) => Number(title.match(/([\d,]+) tokens/)[1].replace(',', '')));
    assert.equal(bars.length, 15);
    assert.ok(bars.some((bar) => bar.isMarked));
    assert.deepEqual(bars.map((bar) => bar.isMarked), tokens.map((size, index) => size < tokens[index - 1]), 'a mark at each drop');
    await shows(card(page, 'Recent moves').getByRole('row').nth(1), 'Old invoice format');

    await page.getByRole('combobox', { name: 'Session' }).selectOption({ label: 'other' });
    await shows(card(page, 'Note occupancy').locator('.figure'), /^0%/);
  });

  test('a chart is read by keyboard and by touch, and says what it leaves out', async (t) => {
    const calls = Array.from({ length: 25 }, (_, n) => ['record_usage', { input_tokens: n === 23 ? 0 : 100 + n }]);
    const { page } = await visit(t, 'context', (store) => (store.configure('[dashboard]\nevents = 20\n'), store.pages(SESSION, ...calls)), { hasTouch: true });
    const [size, cache] = [card(page, 'Context size'), card(page, 'Cache hits')];
    await shows(size, 'Only the newest 20 of 25');
    for (const key of ['Home', 'ArrowRight']) await size.getByRole('slider').press(key);
    await shows(size.locator('.readout'), 'Call 7 · 106 tokens');
    await cache.locator('.bar.partial').tap();
    await shows(cache.locator('.readout'), 'Call 24 · not reported');
  });
});

describe('Notes', () => {
  test('filter, search, revisions and moves', async (t) => {
    const { store, page, seeded: id } = await visit(t, 'pages', seedNotes);
    const list = card(page, 'Notes');
    await page.getByRole('combobox', { name: 'Tier' }).selectOption('archive');
    await row(list, 'Tax table').waitFor({ state: 'detached' });
    await row(list, 'Old invoice format').waitFor();
    await searchBox(list, 'notes').fill('退款');
    await shows(row(list, '退款流程').locator('mark'), '退款');
    await searchBox(list, 'notes').fill('Decimal');
    await follow(list, 'House rules');

    await shows(page.locator('.lines'), 'Money is a Decimal');
    await page.getByRole('link', { name: 'Version 1' }).click();
    await shows(page.locator('.lines'), 'Money is an integer');
    for (const [action, badge] of [['Unpin', 'Working'], ['Page out', 'Archive'], ['Page in', 'Working']]) {
      await press(page, action);
      await shows(page.locator('.aside .badge'), badge);
      assert.equal(store.pages(SESSION, ['read', { page_id: id }])[0].tier, badge.toLowerCase());
    }
  });

  test('a session without notes names a command that writes one', async (t) => {
    const { store, page } = await visit(t, `pages?${new URLSearchParams({ session: "it's $new" })}`);
    store.run(['sh', '-c', await page.locator('.empty code').textContent()]);
    await row(page, 'Decision').waitFor();
  });

  test('a checkpoint is made, and restored on the second press', async (t) => {
    const { store, page, seeded: id } = await visit(t, 'pages', seedNotes);
    await page.getByLabel('Label').fill(`After ${'a very long refactor '.repeat(8)}`);
    await page.keyboard.press('Enter');
    assert.ok(await page.getByText('a very long').evaluate((label) => label.scrollWidth <= label.clientWidth), 'all of the label shows');
    await pressAndConfirm(row(page, 'Before the refactor'), 'Restore');
    await shows(row(page, 'Callers of round_total'), 'Archive');
    assert.match(store.pages(SESSION, ['read', { page_id: id }])[0].content, /^Money is an integer/);
  });

  test('10,000 notes cost the browser no more than a screenful', async (t) => {
    const content = lines(10_000, (n) => `landmark${n}x`.padEnd(31, ' '));
    const { page } = await visit(t, 'pages', (store) => store.pages(SESSION, ['ingest', { title: 'Log', content, page_bytes: 32 }]));
    const sizes = [];
    page.on('response', (response) => response.url().includes('api?') && sizes.push(Number(response.headers()['content-length'])));
    await page.getByText('1–25 of 10,000').waitFor();
    await press(page, 'Next');
    await row(page, 'Log [9975/10000]').waitFor();
    assert.equal(await card(page, 'Notes').getByRole('listitem').count(), 25);
    await searchBox(page, 'notes').fill('landmark4321x');
    // Each refresh indexes more, which takes minutes in a debug build on a busy machine.
    await row(page, 'Log [4322/10000]').waitFor({ timeout: 600_000 });
    await searchBox(page, 'notes').fill('Log');
    await page.getByText('These are the best 30 hits').waitFor({ timeout: 600_000 });
    await follow(page, 'Context');
    await shows(card(page, 'Outline / folded'), '10,000 notes archived');
    assert.ok(sizes.length > 2 && Math.max(...sizes) < 100_000, String(sizes));
  });
});

describe('Savings', () => {
  test('totals, and an output beside its original', async (t) => {
    const { page, seeded: printed } = await visit(t, 'savings', seedOutputs);
    await shows(card(page, 'Compressed'), '3of 4 calls');
    assert.deepEqual(await card(page, 'By tool').locator('td.main').allTextContents(), ['cargo', 'pytest', 'git']);
    assert.equal(await card(page, 'By day').locator('.bar').count(), 30);
    await searchBox(page, 'Filter').fill('cargo t');
    await page.getByRole('link', { name: 'pytest -v' }).waitFor({ state: 'detached' });
    await follow(page, 'cargo test');

    const [compressed, original] = [card(page, 'What the agent saw'), card(page, 'Original')];
    await shows(original, '1–500 of 1,216');
    assert.deepEqual(await compressed.locator('.line').allTextContents(), printed.trimEnd().split('\n'));
    await compressed.getByRole('button', { name: '500 passing tests' }).click();
    await shows(original.locator('[data-line="703"]:not(.folded)'), 'FAILED');
    await shows(original.locator('[data-line="704"].folded'), 'applies_rate_0');
    await press(original, 'Next');
    await shows(original, 'test result: FAILED');

    const current = original.locator('.line[aria-current]');
    await original.getByLabel('Go to line').fill('300');
    await press(original, 'Go');
    await shows(current, 'adds_item_297 ');
    await searchBox(original, 'Find').fill('ROUNDS_half');
    await shows(original, '1 of 4 matching lines');
    await press(original, 'Next match');
    await shows(current, '---- checkout::rounds_half_cents stdout');
    await inView(current);
  });

  test('a marker inside indented JSON jumps to its fold, on a phone too', async (t) => {
    const items = (kind) => Array.from({ length: 300 }, (_, id) => ({ id, kind, note: 'some words '.repeat(60) }));
    const seed = (store) => store.run(['rtk-compress', '--command', './dump', '--budget', '4000'], JSON.stringify({ first: items('a'), second: items('b') }, null, 2));
    const { page, url, seeded: printed } = await visit(t, 'savings', seed, { viewport: { width: 360, height: 640 } });
    await page.goto(`${url}#savings/${idIn(printed)}`);
    const firstLines = [...printed.matchAll(/lines (\d+)-\d+\]/g)].map(([, first]) => first);
    const markers = card(page, 'What the agent saw').getByRole('button');
    await markers.last().click();
    assert.equal(await markers.count(), firstLines.length);
    assert.ok(await markers.first().evaluate((marker) => marker.offsetWidth < innerWidth && marker.scrollWidth <= marker.offsetWidth));
    await inView(page.locator(`[data-line="${firstLines.at(-1)}"][aria-current]`));
  });

  test('figures read as in ctxkit stats, and a loss is drawn below zero', async (t) => {
    const { store, page } = await visit(t, 'savings', (store) => {
      const printed = store.runAsAgent(['rtk-compress', '--command', 'cargo test'], TEST_LOG);
      for (let reads = 0; reads < 2; reads++) store.runAsAgent(['vctx-page', 'read', idIn(printed)]);
    });
    const [, size, share] = store.run(['ctxkit', 'stats']).match(/^total.* (-[\d.]+ kB) *(-\d+%)/m);
    await shows(card(page, 'Saved'), `${size}${share} of`);
    await card(page, 'By day').locator('.bar.partial .below .negative').waitFor();
    const halves = await page.evaluate(async () => {
      const { bytes, percent } = await import(new URL('format.js', location.href).href);
      return [...[1250, 1750, 1150, 2000, 999_950].map(bytes), ...[0.125, 0.375, 0.996].map(percent)].join().replaceAll('\u00a0', ' ');
    });
    assert.equal(halves, '1.2 kB,1.8 kB,1.1 kB,2.0 kB,1.0 MB,12%,38%,100%');
  });
});

describe('Memory', () => {
  test('read, search, add, dream and forget', async (t) => {
    const { store, page } = await visit(t, 'memory', seedMemory);
    await shows(card(page, 'Global topics'), 'Preferences');
    await shows(card(page, 'Conflicts'), 'Indent with tabs.');
    await press(card(page, 'Conflicts'), 'Forget');
    await card(page, 'Conflicts').waitFor({ state: 'detached' });

    await page.getByLabel('Fact', { exact: true }).fill('Staging is rebuilt at night.');
    await page.getByLabel('Topic (optional)').fill('Staging 环境');
    await press(page, 'Remember');
    await shows(card(page, 'Inbox'), 'Staging is rebuilt at night.');
    await press(page, 'Dream now');
    await shows(card(page, 'Last dream'), '2 facts');
    await card(page, 'Inbox').waitFor({ state: 'detached' });

    await follow(page, 'Staging 环境');
    await shows(card(page, 'Staging 环境'), 'Staging is rebuilt at night.');
    await pressAndConfirm(page, 'Forget the topic');
    await row(card(page, 'Set aside'), 'Staging is rebuilt').waitFor();
    await follow(page, '← Memory');
    await shows(page.getByRole('region', { name: /^Topics of .*shop/ }), 'Testing');
    await searchBox(page, 'Search memory').fill('gateway');
    await press(row(page, 'port 8443'), 'Forget');
    await page.getByText('Nothing matches.').waitFor();
    assert.throws(() => store.run(['jiyi-index', 'search', 'gateway staging']), { status: 1 });
    assert.match(store.run(['jiyi-index', 'search', 'nextest']), /cargo nextest/);
  });

  test('a guess is kept or dropped, and shows its source', async (t) => {
    const { store, page } = await visit(t, 'memory', seedGuess);
    const review = card(page, 'To review');
    await shows(row(review, 'port 9090'), /Guess.*Your words/);
    await press(row(review, 'port 9090'), 'Keep');
    await press(row(review, 'flaky'), 'Drop');
    await review.waitFor({ state: 'detached' });
    const told = store.run(['jiyi-index', 'show']);
    assert.deepEqual([told.includes('port 9090'), told.includes('flaky')], [true, false]);
    await press(card(page, 'Set aside'), 'Bring back');
    await row(review, 'flaky').waitFor();
  });

  test('what a dream superseded is shown, and can be undone', async (t) => {
    const add = (store, version) => store.run(['jiyi-index', 'add', '--topic', 'Tools', `Node ${version} is required.`]);
    const { store, page } = await visit(t, 'memory', (store) => (add(store, 20), store.run(['jiyi-index', 'dream', '--offline']), add(store, 22)));
    await press(page, 'Dream now');
    await shows(page.locator('#notices'), '1 superseded');
    await shows(page.locator('del'), 'Node 20 is required.');
    await pressAndConfirm(page, 'Undo');
    await shows(page.locator('#notices'), 'Undone.');
    assert.match(store.run(['jiyi-index', 'read', 'tools']), /Node 20/);
  });

  test('the form offers only what can work, and keeps a refused fact', async (t) => {
    const { store, page } = await visit(t, 'memory');
    const note = page.getByLabel('Fact', { exact: true });
    await note.fill('password: hunter2x9');
    await press(page, 'Remember');
    await shows(page.getByRole('alert'), 'holds a secret');
    assert.equal(await note.inputValue(), 'password: hunter2x9');
    await note.fill('I like tea.');
    await page.getByRole('combobox', { name: 'Scope' }).selectOption('global');
    await press(page, 'Remember');
    await shows(card(page, 'Global topics'), '1 fact');
    await page.getByRole('switch').click();
    await page.getByText('Memory is off').waitFor();
    assert.match(configOf(store), /\[memory\]\nenabled = false/);
    assert.equal(await note.count(), 0);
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
    const { store, page } = await visit(t, 'settings', seedNotes);
    const saved = async (change) => Promise.all([page.waitForResponse((response) => response.request().method() === 'POST'), change]);
    for (const name of ['Show cache hits', 'Show recent moves', 'Compress output']) await saved(page.getByRole('switch', { name }).click());
    await saved(page.getByLabel('Theme').selectOption('dark'));
    await saved(press(page, 'Detailed'));
    assert.equal(await page.getByLabel('History').inputValue(), '1000');
    await saved(page.getByLabel('Language').selectOption('zh'));
    await card(page, '替换策略').waitFor();
    const log = lines(400, (n) => `test case_${n} ... ok`);
    assert.equal(store.run(['rtk-compress', '--command', 'cargo test'], log), log);

    const again = await open(t, `${(await store.stop(), await store.serve())}#context`);
    await card(again, '上下文大小').waitFor();
    assert.deepEqual([await card(again, '缓存命中').count(), await card(again, '最近换页').count()], [0, 0]);
    assert.equal(await again.locator('html').evaluate((root) => getComputedStyle(root).colorScheme), 'dark');
  });
});

describe('Every view', () => {
  test('secrets are masked until revealed, and again after leaving', async (t) => {
    const secret = `ghp_${'aB3dE6gH9'.repeat(4)}`;
    const { page, url, seeded } = await visit(t, 'savings', (store) => [
      `pages/${store.pages(SESSION, ['write', { title: 'Access', content: `Use ${secret} to push.` }])[0].page.id}`,
      `savings/${idIn(store.run(['rtk-compress', '--command', 'cargo test'], `GITHUB_TOKEN=${secret}\n${TEST_LOG}`))}`,
    ]);
    for (const view of seeded) {
      await page.goto(`${url}#${view}`);
      await shows(page.locator('main'), '[redacted]');
      await settled(page);
      assert.ok(!(await page.content()).includes(secret), view);
      await press(page, 'Reveal');
      await shows(page.locator('main'), secret);
    }
  });

  test('each badge has a contrast of 4.5 to 1 in both themes', async (t) => {
    const { page } = await visit(t, 'pages', seedNotes);
    await row(page, 'Tax table').waitFor();
    for (const colorScheme of ['light', 'dark']) {
      await page.emulateMedia({ colorScheme });
      const contrasts = await page.locator('.badge').evaluateAll((badges) => {
        const canvas = new OffscreenCanvas(1, 1).getContext('2d');
        const luminance = (...layers) => {
          for (canvas.fillStyle of layers) canvas.fillRect(0, 0, 1, 1);
          const [red, green, blue] = [...canvas.getImageData(0, 0, 1, 1).data].map((byte) => (byte <= 10 ? byte / 3294 : ((byte / 255 + 0.055) / 1.055) ** 2.4));
          return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
        };
        return badges.map((badge) => {
          const { color, backgroundColor } = getComputedStyle(badge);
          const ratio = luminance(color) / luminance(getComputedStyle(badge.closest('.card')).backgroundColor, backgroundColor);
          return Math.max(ratio, 1 / ratio);
        });
      });
      assert.ok(contrasts.length > 3 && Math.min(...contrasts) >= 4.5, `${colorScheme}: ${contrasts}`);
    }
  });

  test('stored text stays text, and fits a side panel in both languages', async (t) => {
    const markup = `<img src=x onerror="document.title='ran'"><script>document.title='ran'</script>${'w'.repeat(90)}`;
    const store = new Store(t);
    const [{ page: written }] = store.pages(markup, ['write', { title: markup, content: markup, summary: `${markup}!`, tags: ['<b>tag</b>'], tier: 'working' }], ['checkpoint', { label: markup }]);
    const printed = store.run(['rtk-compress', '--command', `cargo test '${markup.replaceAll("'", '')}'`], `${markup}\n${lines(400, (n) => `test case_${n} ... ok`)}`);
    store.run(['jiyi-index', 'add', '--topic', 'markup', markup]);
    const url = await store.serve();
    const views = ['sessions', 'search?q=onerror', 'context', 'pages', `pages/${written.id}`, 'savings', `savings/${idIn(printed)}`, 'memory', 'memory/scope=workspace&topic=markup', 'settings'];
    for (const locale of ['en-US', 'zh-CN']) {
      const page = await open(t, url, { locale, viewport: { width: 320, height: 700 } });
      for (const view of views) {
        await page.goto(`${url}#${view}`);
        await page.reload();
        await shows(page.locator('main'), view === 'settings' ? 'rtk-compress' : '<img src=x');
        await settled(page);
        const found = await page.evaluate(() => ({ injected: document.querySelectorAll('main :is(img, script), .badge b').length, width: document.documentElement.scrollWidth, language: document.documentElement.lang }));
        assert.deepEqual(found, { injected: 0, width: 320, language: locale.replace('-US', '') }, view);
      }
    }
  });

  test('the keyboard reaches an action, and keeps its place through a refresh', async (t) => {
    const { page } = await visit(t, 'pages', seedNotes);
    const focused = () => page.evaluate(() => document.activeElement.textContent);
    async function tabTo(text) {
      for (let presses = 0; presses < 20 && (await focused()) !== text; presses++) await page.keyboard.press('Tab');
      assert.equal(await focused(), text);
    }
    await row(page, 'Tax table').waitFor();
    await tabTo('Context');
    await page.keyboard.press('Enter');
    await card(page, 'Note budget').waitFor();
    await tabTo('Replace now');
    await page.keyboard.press('Enter');
    await shows(card(page, 'Note budget'), 'Last run');
    assert.equal(await focused(), 'Replace now');
  });

  test('a request that hangs times out and offers a retry', async (t) => {
    const { page } = await visit(t, 'context', seedNotes);
    await page.clock.install();
    await page.route('**/api?action=list*', () => {});
    await Promise.all([page.waitForRequest('**/api?action=list*'), follow(page, 'Notes')]);
    await page.clock.fastForward(8000);
    await shows(page.getByRole('alert'), 'No answer in 8 seconds.');
    await page.unroute('**/api?action=list*');
    await press(page, 'Retry');
    await row(page, 'Tax table').waitFor();
  });

  test('a failed action can be retried, and a stopped server leaves the last figures', async (t) => {
    const { store, page } = await visit(t, 'context', seedNotes);
    await page.route('**/api', (route) => route.abort(), { times: 1 });
    await press(page, 'Replace now');
    await press(page.locator('#notices'), 'Retry');
    await shows(card(page, 'Note budget'), 'Last run');
    await store.stop();
    await shows(page.getByRole('alert'), 'cannot be reached');
    await press(page, 'Refresh');
    assert.equal(await page.getByRole('alert').count(), 1, 'every request failed for one cause');
    assert.ok(await card(page, 'Note budget').isVisible());
  });

  test('unreadable settings are named, and shown once they are mended', async (t) => {
    const { store, page } = await visit(t, 'settings', (store) => store.configure('[dashboard\n'));
    await shows(page.getByRole('alert'), 'config.toml');
    store.configure('');
    await press(page, 'Refresh');
    await card(page, 'Display').waitFor();
  });
});
