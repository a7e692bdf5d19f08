// The main views and actions in the system's own Firefox. Playwright can drive only a build of its own, so this uses Puppeteer.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { executable } from './rig/browser.mjs';
import { seedConversation, seedMemory, seedOutputs, seedNotes, seedSteps, SESSION } from './rig/seed.mjs';
import { Store } from './rig/store.mjs';

const PATIENCE_MS = 60_000;

test('each view draws and acts in Firefox', async (t) => {
  const store = new Store(t);
  const id = (seedConversation(store), seedOutputs(store), seedMemory(store), seedSteps(store, 4), seedNotes(store));
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath: executable('FIREFOX_BIN', 'firefox-esr', 'firefox'), timeout: PATIENCE_MS });
  t.after(() => browser.close());
  const [page, errors] = [await browser.newPage(), []];
  page.on('pageerror', (error) => errors.push(error.message));
  page.setDefaultTimeout(PATIENCE_MS);
  const shows = (place, text) => page.waitForSelector(`${place}::-p-text(${text})`);
  const follow = (text) => page.locator(`a ::-p-text(${text})`).click();
  const press = (text, place = '') => page.locator(`${place} button:not([aria-disabled=true])::-p-text(${text})`).click();

  await page.setViewport({ width: 1280, height: 900 });
  await page.goto(await store.serve());
  await follow('Why do half cents');
  await shows('.markdown p', 'Round once');
  await follow('Sessions');
  await follow(SESSION);
  await shows('h2', 'Conversation');

  await follow('Context');
  await (await page.waitForSelector('[role=slider]')).press('Home');
  await shows('.readout', 'Turn 1, step 1');
  assert.ok(await page.$eval('.bar i', (bar) => bar.offsetHeight > 10));

  await follow('Notes');
  await page.locator('.list a::-p-text(House rules)').click();
  await press('Unpin');
  await shows('.aside .badge', 'Working');
  assert.equal(store.pages(SESSION, ['read', { page_id: id }])[0].tier, 'working');

  await follow('Savings');
  await follow('cargo test');
  await press('500 passing tests');
  await shows('.line[aria-current] span', 'applies_rate_0');

  await follow('Memory');
  await page.locator('textarea').fill('Staging is rebuilt at night.');
  await press('Remember');
  await shows('[aria-label=Inbox] .prose', 'Staging is rebuilt');
  await press('Forget', '[aria-label=Inbox]');
  await shows('.notice', 'Forgotten.');

  await page.type('header input', 'zeppelin');
  await shows('mark', 'zeppelin');

  await follow('Settings');
  await page.locator('select:has([value=dark])').fill('dark');
  await page.waitForSelector('[data-theme=dark]');
  assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), 'rgb(17, 20, 23)');
  assert.deepEqual(errors, []);
});
