// Reading a conversation of 10,000 lines, landing on a search hit, and keeping one's place. Each test runs in both languages.
import assert from 'node:assert/strict';
import { card, follow, inView, press, row, settled, shows } from './rig/browser.mjs';
import { lines, LONG_TITLE, LONG_TURNS, MARKUP, SESSION, TEST_LOG } from './rig/seed.mjs';
import { inBothLanguages } from './rig/visit.mjs';

const searchBox = (page, name) => page.getByRole('searchbox', { name, exact: true });
const landed = (page) => page.locator('[aria-current=location]');
const scrolled = (page) => page.evaluate(() => Math.round(scrollY));
const isScrolledTo = async (page, top) => (await settled(page), page.waitForFunction((wanted) => Math.abs(scrollY - wanted) < 2, top));
const focusedText = (page) => page.evaluate(() => (document.activeElement === document.body ? null : document.activeElement.textContent));

inBothLanguages(({ test, words }) => {
  const { chat, search } = words;

  test('a conversation is a chat of speakers, Markdown and calls on one line', 'session', async ({ page, store, long }) => {
    const { conversation } = JSON.parse(store.run(['vctx-page', 'sessions', '--json']));
    assert.ok(store.run(['vctx-page', 'read', conversation]).split('\n').length > 10_000);
    await shows(page.locator('.prompt').first(), new RegExp(`^${chat.you}.*${LONG_TITLE}`));
    const reply = page.locator('.reply').first();
    await shows(reply.locator('.speaker'), 'Claude Code');
    const parts = await Promise.all(['h4', 'strong', 'ol li code', 'pre', 'th', 'td'].map((tag) => reply.locator(`.markdown ${tag}`).first().textContent()));
    assert.deepEqual(parts, ['The plan', 'three', 'cart.rs', 'let cents: i64 = 0;', 'Module', 'cart']);

    const call = page.getByRole('button', { name: 'cargo test checkout' });
    await shows(call, chat.failed);
    assert.equal(await page.getByText('1999 is not 2000').count(), 0);
    await call.click();
    await page.getByText('1999 is not 2000').waitFor();
    await shows(page.getByRole('group', { name: words.session.resume }), `ctxkit resume ${conversation}`);
    assert.match(store.run(['ctxkit', 'resume', conversation, '--print']), new RegExp(long.id));
  });

  test('the outline, the changed files and the end lead to their places', 'session', async ({ page }) => {
    const prompts = card(page, chat.prompts);
    await prompts.getByRole('button', { name: '退款流程' }).click();
    await inView(page.locator('.bubble').getByText('退款流程'));
    await shows(prompts.locator('[aria-current]'), '退款流程');
    assert.equal(await prompts.getByRole('listitem').count(), LONG_TURNS);

    assert.equal(await card(page, chat.files).getByRole('listitem').count(), 4);
    await card(page, chat.files).getByRole('button', { name: 'module_1.rs' }).click();
    await shows(page.locator('.call:has([aria-current])'), /module_1\.rs.*i64/s);
    await press(page, chat.end);
    await inView(page.getByText(`Step ${LONG_TURNS} is converted.`));
    await press(page, chat.start);
    await inView(page.locator('.bubble').getByText(LONG_TITLE));
    const last = await page.locator('.message').last().getAttribute('data-first');
    await page.locator('.more-messages').click();
    await inView(page.locator(`.message[data-first="${last}"] + .message`));
  });

  test('text from a conversation stays text', 'session', async ({ page }) => {
    await shows(page.locator('.bubble'), MARKUP);
    await shows(page.locator('.markdown'), MARKUP);
    assert.equal(await page.locator('main :is(img, script, a[href^=javascript])').count(), 0);
    assert.notEqual(await page.title(), 'ran');
  });

  test('a tile is shown only when it is not 0, and one says what was saved', 'session', async ({ page, store, long }) => {
    await page.locator('.chat').waitFor();
    assert.equal(await page.locator('.tile').count(), 0);
    store.run(['rtk-compress', '--session', long.id, '--command', 'cargo test'], TEST_LOG);
    await press(page, words.common.refresh);
    await shows(card(page, words.savings.saved), /\d\skB/);
    assert.equal(await page.locator('.tile .figure', { hasText: /^0/ }).count(), 0);
  });

  test('an output shows what was sent, with a way to each marker and back to its session', 'session', async ({ page, store, long }) => {
    const compress = (command, text) => store.run(['rtk-compress', '--session', long.id, '--command', command, '--exit-code', '101'], text);
    const warnings = lines(30, (n) => `warning: unused import number ${'x'.repeat(n)}`);
    const first = compress('cargo test', warnings + TEST_LOG);
    const secret = `ghp_${'aB3dE6gH9'.repeat(4)}`;
    const second = compress('cargo test', `${warnings}${TEST_LOG.replace('2.41s', '2.57s')}error: ${secret} was refused\n`);
    assert.ok(second.split('\n').length < first.split('\n').length, 'the second run also folds what the first showed');
    const block = lines(8, (n) => `the ${['red', 'green', 'blue', 'tall', 'wide', 'old', 'new', 'odd'][n]} ${'crate '.repeat(n + 20)}is missing its manifest`);
    const repeated = compress('./audit', `${block}a line between\n${block}the end\n`);
    store.configure('[compress]\nenabled = false\n');
    await press(page, words.common.refresh);
    const open = (printed) => card(page, words.savings.outputs).locator(`a[href*="${printed.match(/read (o[0-9a-f]{12})/)[1]}"]`).click();
    const sent = card(page, words.output.sent);

    await open(second);
    await shows(sent, '[redacted] was refused');
    assert.deepEqual(await sent.locator('.line').allTextContents(), second.replace(secret, '[redacted]').trimEnd().split('\n'));
    assert.equal(await sent.getByRole('button', { name: 'redacted' }).count(), 0, 'a masked key is no marker');
    await follow(page, `← ${words.views.session}`);
    await open(repeated);
    await sent.getByRole('button', { name: 'same as lines' }).click();
    await shows(landed(page), 'the red crate');
    assert.equal(await landed(page).getAttribute('data-line'), '1');
    await follow(page, `← ${words.views.session}`);
    await page.locator('.chat').waitFor();
  });

  test('a hit lands on its words, past the cut of a long line too', 'search?q=marmoset', async ({ page }) => {
    await page.locator('.excerpt', { hasText: 'marmoset' }).click();
    await inView(landed(page).locator('mark', { hasText: 'marmoset' }));
    await press(page, words.reader.laterInLine);
    await landed(page).locator('mark').waitFor({ state: 'detached' });
    await press(page, chat.start);
    await searchBox(page, chat.find).fill('amount_90_0 ');
    await press(page, words.reader.expand);
    await shows(landed(page), words.reader.laterInLine);
  });

  test('each excerpt is a link of its own, and a note opens at its words', 'search?q=quokka', async ({ page, store }) => {
    for (const text of ['ledger was first', 'invoices came later']) {
      await page.locator('.excerpt', { hasText: text }).click();
      await inView(landed(page).filter({ hasText: text }).locator('mark'));
      await page.goBack();
    }
    store.pages(SESSION, ['write', { title: 'Rates', content: lines(900, (n) => (n === 777 ? '犰狳 armadillo' : `rate ${n}`)) }]);
    await searchBox(page, search.everything).fill('犰狳');
    await follow(page, 'Rates');
    await inView(page.locator('[data-line="778"] mark').first());
  });

  test('search has the filters of the command', 'search?q=quokka', async ({ page, long }) => {
    const isFound = () => row(page, LONG_TITLE).waitFor();
    const isNotFound = () => page.getByText(words.common.noHits).waitFor();
    const menu = (name) => page.getByRole('combobox', { name, exact: true });
    const filters = [
      [(value) => menu(search.kind).selectOption(value), 'output', 'conversation'],
      [(value) => menu(search.speaker).selectOption(value), 'prompt', 'reply'],
      [(value) => page.getByLabel(words.common.since, { exact: true }).fill(value), '2999-01-01', '2001-01-01'],
      [(value) => page.getByLabel(words.common.until, { exact: true }).fill(value), '2001-01-02', '2999-01-01'],
    ];
    for (const [set, without, withHit] of filters) {
      await set(without);
      await isNotFound();
      await set(withHit);
      await isFound();
    }
    await menu(search.speaker).selectOption('');
    await menu(search.project).selectOption({ index: 1 });
    await searchBox(page, search.session).fill(long.id);
    await page.waitForURL(/of=/);
    await searchBox(page, search.file).fill('src/absent.rs');
    await isNotFound();
    await searchBox(page, search.everything).fill('');
    await page.waitForURL((url) => !url.hash.includes('q='));
    await searchBox(page, search.file).fill('src/module_1.rs');
    await isFound();
  });

  test('back and reload return to the place in a conversation, with what was unfolded', 'session', async ({ page }) => {
    await card(page, chat.prompts).getByRole('button', { name: 'Convert step 100' }).click();
    await inView(page.locator('.bubble').getByText('Convert step 100'));
    await page.locator('.prompt:has-text("Convert step 104") + .call .call-line').click();
    await page.getByText('amount_104_3 =').waitFor();
    await page.mouse.wheel(0, 1);
    const top = await page.evaluate(() => (scrollBy(0, 300), Math.round(scrollY)));
    await page.reload();
    await page.getByText('amount_104_3 =').waitFor();
    await isScrolledTo(page, top);
    await page.getByRole('link', { name: words.views.settings }).dispatchEvent('click');
    await card(page, words.settings.display).waitFor();
    assert.equal(await scrolled(page), 0);
    await page.goBack();
    await page.getByText('amount_104_3 =').waitFor();
    await isScrolledTo(page, top);
  });

  test('back returns to the place and the focus in a list, in results and in a text', 'sessions', async ({ page, store, url }) => {
    for (let n = 0; n < 24; n++) store.pages(`job-${n}`, ['write', { title: `Errand ${n}`, content: lines(400, (line) => `errand line ${line}`) }]);
    for (const view of ['sessions', 'search?q=errand']) {
      await page.goto(`${url}#${view}`);
      await page.reload();
      const link = page.locator('main a.title').nth(22);
      await link.focus();
      const name = await link.textContent();
      const top = await scrolled(page);
      assert.ok(top > 200, view);
      await page.keyboard.press('Enter');
      await page.locator('.session-head').waitFor();
      await settled(page);
      assert.notEqual(await focusedText(page), null, 'the focus stays in the page');
      await page.goBack();
      await link.waitFor();
      await isScrolledTo(page, top);
      assert.equal(await focusedText(page), name);
    }
    await page.locator('main a.title').first().click();
    await landed(page).waitFor();
    await page.locator('.lines').evaluate((box) => (box.scrollTop = 3000));
    await page.reload();
    await page.waitForFunction(() => document.querySelector('.lines')?.scrollTop === 3000);
  });
});
