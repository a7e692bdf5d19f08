// The ways in which a page comes to act on the wrong thing, act twice, or show what is no longer true.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { card, follow, press, pressAndConfirm, row, settled, shows } from './rig/browser.mjs';
import { lines, seedMemory, seedNotes, seedWaitingTurn, SESSION } from './rig/seed.mjs';
import { useBrowser } from './rig/visit.mjs';

const { visit } = useBrowser();
const BILLING = 'billing (example.test/acme)';
const notices = (page) => page.locator('#notices');
const tierOf = (store, id) => store.pages(SESSION, ['read', { page_id: id }])[0].tier;
const topicIn = (store, folder) => store.run(['jiyi-index', 'read', 'deploy'], '', folder);

/** The shop and billing each have a topic "deploy". Returns billing's folder. */
function seedTwoRepositories(store) {
  const billing = store.clone('https://example.test/acme/billing.git');
  store.run(['jiyi-index', 'add', '--topic', 'deploy', 'The shop deploys on Mondays.']);
  store.run(['jiyi-index', 'add', '--topic', 'deploy', 'Billing deploys on Fridays.'], '', billing);
  store.run(['jiyi-index', 'dream', '--offline']);
  return billing;
}

const pickBilling = (page) => page.getByRole('combobox', { name: 'Workspace' }).selectOption({ label: BILLING });

describe('State is in the address', () => {
  test('a reloaded topic is that of the chosen repository, and only that one is forgotten', async (t) => {
    const { store, page, seeded: billing } = await visit(t, 'memory', seedTwoRepositories);
    await pickBilling(page);
    await card(page, `Topics of ${BILLING}`).getByRole('link').click();
    await page.reload();
    await shows(page.locator('main'), 'Billing deploys on Fridays.');
    await shows(page.locator('main .about'), BILLING);
    await pressAndConfirm(page, 'Forget the topic');
    await shows(notices(page), BILLING);
    assert.match(topicIn(store), /Mondays/);
    assert.throws(() => topicIn(store, billing));
  });

  test('a note of an older session outlasts a reload and the back button, and so does the list', async (t) => {
    const { page, seeded: id } = await visit(t, 'pages', (store) => [seedNotes(store), store.pages('newer', ['write', { content: 'x' }])][0]);
    await page.getByRole('combobox', { name: 'Session' }).selectOption({ label: SESSION });
    await page.getByRole('combobox', { name: 'Tier' }).selectOption('core');
    await follow(page, 'House rules');
    await page.getByRole('link', { name: 'Version 1' }).click();
    await page.reload();
    await shows(card(page, 'House rules'), /old revision: version 1 of 2.*Money is an integer/s);
    await page.getByRole('combobox', { name: 'Session' }).selectOption({ label: 'newer' });
    await row(page, 'Untitled').waitFor();
    await page.goBack();
    await shows(card(page, 'House rules'), id);
    await follow(page, '← Notes');
    await row(page, 'House rules').waitFor();
    assert.equal(await row(page, 'Tax table').count(), 0);
  });

  test('a retry writes to the repository that was picked at first', async (t) => {
    const { store, page, seeded: billing } = await visit(t, 'memory', seedTwoRepositories);
    await page.getByLabel('Fact', { exact: true }).fill('The shop has a zeppelin.');
    await page.route('**/api', (route) => route.abort(), { times: 1 });
    await press(page, 'Remember');
    await shows(notices(page), 'cannot be reached');
    await pickBilling(page);
    await press(notices(page), 'Retry');
    await shows(notices(page), /Remembered: .*shop/);
    assert.match(store.run(['jiyi-index', 'search', 'zeppelin']), /zeppelin/);
    assert.throws(() => store.run(['jiyi-index', 'search', 'zeppelin'], '', billing), { status: 1 });
  });

  test('the activity tiles are those of the chosen repository', async (t) => {
    const { page } = await visit(t, 'memory', (store) => (seedTwoRepositories(store), seedWaitingTurn(store)));
    await shows(card(page, 'Last capture'), 'the model is away');
    await pickBilling(page);
    await shows(card(page, 'Last capture'), 'None yet');
    await shows(card(page, 'Last injection'), 'None yet');
  });
});

describe('One press acts once', () => {
  /** The second click comes when the page has answered the first, as on a fast machine. */
  async function slowDoubleClick(page, button) {
    await button.click({ trial: true });
    await button.hover();
    for (const clickCount of [1, 2]) {
      await page.mouse.down({ clickCount });
      await page.mouse.up({ clickCount });
      await settled(page);
    }
  }

  test('a double click confirms nothing, makes one checkpoint, and only unpins', async (t) => {
    const { store, page, url, seeded: id } = await visit(t, 'pages', (store) => (seedMemory(store), seedNotes(store)));
    const button = (name) => page.getByRole('button', { name, exact: true });
    await slowDoubleClick(page, button('Restore'));
    assert.match(store.pages(SESSION, ['read', { page_id: id }])[0].content, /Decimal/);
    await slowDoubleClick(page, button('Create'));
    assert.equal(store.pages(SESSION, ['checkpoints'])[0].length, 2);
    await follow(page, 'House rules');
    await slowDoubleClick(page, button('Unpin'));
    assert.equal(tierOf(store, id), 'working');

    await page.goto(`${url}#memory/scope=workspace&topic=testing`);
    await slowDoubleClick(page, button('Forget the topic'));
    await button('Confirm').click({ trial: true });
    // A key that is held down sends its first press to whatever had the focus, and then repeats.
    await page.locator('main .back').evaluate((link) => link.addEventListener('click', (event) => event.preventDefault()));
    await page.locator('main .back').press('Shift');
    await page.keyboard.down('Enter');
    await button('Forget the topic').focus();
    for (let repeats = 0; repeats < 3; repeats++) await button('Forget the topic').click({ trial: true }).then(() => page.keyboard.down('Enter'));
    await settled(page);
    assert.match(store.run(['jiyi-index', 'read', 'testing']), /nextest/);
  });

  test('a write whose answer was lost is not repeated by Retry', async (t) => {
    const { store, page } = await visit(t, 'pages', seedNotes);
    await page.route('**/api', async (route) => (await route.fetch(), route.abort()), { times: 1 });
    await press(page, 'Create');
    await press(notices(page), 'Retry');
    await shows(notices(page), 'had already gone through');
    assert.equal(store.pages(SESSION, ['checkpoints'])[0].length, 2);
    await press(page, 'Create');
    await shows(notices(page), 'Checkpoint created.');
    assert.equal(store.pages(SESSION, ['checkpoints'])[0].length, 3);
  });
});

describe('Results are reported', () => {
  test('a dream that cannot read a waiting turn says why', async (t) => {
    const { page } = await visit(t, 'memory', (store) => (seedWaitingTurn(store), store.configure(`[memory]\nllm_commands = ['echo "out of credit" >&2; exit 1']\n`)));
    await press(page, 'Dream now');
    await shows(notices(page).getByRole('alert'), 'out of credit');
    await shows(card(page, 'Last capture'), '1 turn waiting');
    await page.getByLabel('Fact', { exact: true }).fill('The cache is on disk.');
    await press(page, 'Remember');
    await press(page, 'Dream now');
    await shows(card(page, 'Last dream'), 'out of credit');
  });

  test('a restore says that a deleted note stays deleted, and a page-in what it archived', async (t) => {
    const { store, page, seeded: id } = await visit(t, 'pages', seedNotes);
    store.pages(SESSION, ['delete', { page_id: id }], ['write', { title: 'Bulky', tier: 'archive', content: 'x'.repeat(7000) }]);
    await pressAndConfirm(page, 'Restore');
    await shows(notices(page), '1 note had been deleted since');
    await follow(page, 'Bulky');
    await press(page, 'Page in');
    await shows(notices(page), /\d notes? went to the archive/);
  });

  test('a missed target is named with its cause, and only while that holds', async (t) => {
    const { store, page } = await visit(t, 'context', seedNotes);
    const budget = card(page, 'Note budget');
    await press(page, 'Replace now');
    await shows(budget, /\d notes? archived/);
    for (const [target_pct, cause] of [[20, 'working notes are protected'], [5, 'core notes alone take more']]) {
      store.pages(SESSION, ['set_policy', { target_pct }]);
      await press(page, 'Replace now');
      await shows(budget, cause);
    }
    store.pages(SESSION, ['set_policy', { target_pct: 70 }]);
    await budget.locator('.caution').waitFor({ state: 'detached' });
    // Its one working note is protected, but that is not why it stays.
    await press(page, 'Replace now');
    await shows(budget, 'Already within the target.');
  });
});

describe('Views stay fresh', () => {
  test('the notes, the checkpoints and an open note follow a terminal', async (t) => {
    const { store, page, seeded: id } = await visit(t, 'pages', seedNotes);
    await row(page, 'Tax table').waitFor();
    store.pages(SESSION, ['write', { title: 'From a terminal', content: 'x' }], ['checkpoint', { label: 'Also from there' }]);
    await row(page, 'From a terminal').waitFor();
    await row(page, 'Also from there').waitFor();
    await follow(page, 'House rules');
    await shows(page.locator('.lines'), 'Decimal');
    store.pages(SESSION, ['write', { page_id: id, expected_version: 2, content: 'Money is a float.' }]);
    await shows(page.locator('.lines'), 'float');
    store.pages(SESSION, ['delete', { page_id: id }]);
    await page.getByText('It may have been deleted.').waitFor();
    assert.equal(await page.locator('.lines').count(), 0);
  });

  test("a topic's last fact leaves the screen, and an emptied last part of a list gives way", async (t) => {
    const seed = (store) => (seedMemory(store), store.pages(SESSION, ['ingest', { title: 'Log', content: lines(26, (n) => `line ${n}`.padEnd(31)), page_bytes: 32 }])[0]);
    const { store, page, url, seeded } = await visit(t, 'memory/scope=workspace&topic=releases', seed);
    await press(page, 'Forget');
    await page.getByText('This topic has no facts.').waitFor();
    assert.deepEqual([await page.getByRole('alert').count(), await page.locator('section:not([aria-label="Set aside"])').getByText('Tuesdays').count()], [0, 0]);

    await page.goto(`${url}#pages`);
    await press(page, 'Next');
    await page.getByText('26–26 of 26').waitFor();
    store.pages(SESSION, ['delete', { page_id: seeded.pages[0].id }]);
    await row(page, 'Log [26/26]').waitFor();
    assert.equal(await card(page, 'Notes').getByRole('listitem').count(), 25);
  });

  test('saving the policy changes only the edited field, and makes no session', async (t) => {
    const { store, page } = await visit(t, 'settings', (store) => store.configure('[dashboard]\nrefresh_ms = 0\n[pages]\nnamespace = "team"\n'));
    const form = card(page, 'Replacement policy');
    await shows(form, 'namespace “team”');
    await form.getByRole('spinbutton', { name: 'Turns between' }).fill('3');
    store.pages(SESSION, ['write', { content: 'x' }], ['set_policy', { keep_recent: 7 }]);
    await press(form, 'Save policy');
    await shows(notices(page), 'Policy saved.');
    const [{ every_n, keep_recent }] = store.pages(SESSION, ['replacement_policy']);
    assert.deepEqual([every_n, keep_recent], [3, 7]);
    await follow(page, 'Sessions');
    await row(page, SESSION).waitFor();
    assert.equal(await page.locator('main').getByRole('listitem').count(), 1);
  });
});

describe('A redraw keeps focus and input', () => {
  test('a change of language keeps the focus and the edits, and quick keys all count', async (t) => {
    const { store, page } = await visit(t, 'settings');
    await page.getByRole('spinbutton', { name: 'Turns between' }).fill('3');
    await page.getByLabel('Language').focus();
    for (const key of ['ArrowDown', 'ArrowDown']) await page.keyboard.press(key);
    await card(page, '替换策略').waitFor();
    assert.equal(await page.evaluate(() => document.activeElement.value), 'zh');
    assert.equal(await page.getByRole('spinbutton', { name: '间隔轮数' }).inputValue(), '3');

    let saves = 0;
    const allSaved = page.waitForResponse((response) => response.request().method() === 'POST' && ++saves === 3);
    await page.getByRole('switch', { name: '紧凑布局' }).focus();
    for (const key of ['Space', 'Space', 'Space']) await page.keyboard.press(key);
    await allSaved;
    assert.match(readFileSync(join(store.home, 'config.toml'), 'utf8'), /compact = true/);
    assert.ok(await page.getByRole('switch', { name: '紧凑布局' }).isChecked());
  });

  test('a half-written fact outlasts other views, and the session menu a refresh', async (t) => {
    const { store, page } = await visit(t, 'memory', (store) => (seedMemory(store), store.pages('older', ['write', { content: 'x' }]), seedNotes(store)));
    const note = page.getByLabel('Fact', { exact: true });
    await note.fill('Half a tho');
    await follow(card(page, 'Global topics'), 'Preferences');
    await follow(page, '← Memory');
    assert.equal(await note.inputValue(), 'Half a tho');

    await follow(page, 'Sessions');
    await follow(page, SESSION);
    const menu = page.getByRole('combobox', { name: 'Session' });
    await menu.click();
    const opened = await menu.elementHandle();
    store.pages('newest', ['write', { content: 'x' }]);
    await shows(menu, 'newest');
    assert.deepEqual(await opened.evaluate((select) => [select === document.activeElement, select.matches(':open')]), [true, true]);
  });
});
