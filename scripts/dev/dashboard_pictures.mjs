// Takes the pictures of the dashboard in docs/, from a made-up session.
// Usage: cargo test --no-run && node scripts/dev/dashboard_pictures.mjs
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { card, launch, open, settled } from '../../tests/dashboard/rig/browser.mjs';
import { ClaudeLog } from '../../tests/dashboard/rig/claude-log.mjs';
import { lines, TEST_LOG } from '../../tests/dashboard/rig/seed.mjs';
import { Store } from '../../tests/dashboard/rig/store.mjs';

const DOCS = fileURLToPath(new URL('../../docs', import.meta.url));
const PASSING_LOG = `\nrunning 1202 tests\n${lines(1202, (n) => `test shop::case_${n} ... ok`)}\ntest result: ok. 1202 passed; 0 failed; finished in 2.38s\n`;
const CAUSE = `**Each line is rounded before tax is added**, so half cents are lost one by one:

| Order | Rounded by line | Rounded once |
| --- | --- | --- |
| 3 × €5.602, 19% tax | €19.99 | €20.00 |

I can round once, in \`Checkout::total\`. Shall I change refunds in the same way?`;

/** @param {Store} store */
function seedSession(store) {
  store.run(['git', 'remote', 'add', 'origin', 'https://example.com/acme/shop.git']);
  new ClaudeLog(store, 1, new Date(2026, 2, 2, 15, 10)).prompt('Add gift cards to the cart').reply('Gift cards are in.').import();
  const log = new ClaudeLog(store, 2, new Date(2026, 2, 3, 9, 40));
  /** @param {string} command @param {number} code @param {string} output */
  const run = (command, code, output) => {
    const sent = store.run(['rtk-compress', '--session', log.id, '--command', command, '--exit-code', String(code)], output);
    log.call('Bash', { command }, code ? `Exit code ${code}\n${sent}` : sent, code !== 0);
  };
  /** @param {string} file */
  const edit = (file) => log.call('Edit', { file_path: join(store.project, file), old_string: 'line.round()', new_string: 'line' }, 'The file has been updated.');

  log.prompt('Some totals at checkout are one cent short. Find out why.');
  run('cargo test', 101, TEST_LOG);
  log.call('Read', { file_path: join(store.project, 'src/checkout.rs') }, lines(140, (n) => `// line ${n}`));
  log.reply(CAUSE).prompt('Yes. Round once, after tax, and keep money in whole cents.');
  for (const file of ['src/checkout.rs', 'src/refund.rs', 'src/checkout.rs', 'tests/rounding.rs']) edit(file);
  run('cargo test --workspace', 0, PASSING_LOG);
  log.reply('Totals and refunds are now rounded once. All 1,202 tests pass.').prompt('Do old invoices change?');
  log.reply('No. They are stored with their totals, and are never computed again.').prompt('Write the changelog entry');
  edit('CHANGELOG.md');
  return log.reply('Done.').import();
}

/** @type {(() => unknown)[]} */
const cleanUps = [];
const run = { after: (/** @type {() => unknown} */ cleanUp) => cleanUps.unshift(cleanUp) };
try {
  const store = new Store(run);
  const { id } = seedSession(store);
  const browser = await launch();
  run.after(() => browser.close());
  const page = await open(run, browser, `${await store.serve()}#session?session=${id}`, { viewport: { width: 1280, height: 900 }, deviceScaleFactor: 1.5 });
  await page.locator('.chat').waitFor();
  await settled(page);
  await page.screenshot({ path: join(DOCS, 'conversation.png') });

  await page.setViewportSize({ width: 1280, height: 740 });
  await card(page, 'Saved outputs').getByTitle('cargo test', { exact: true }).click();
  await card(page, 'What the agent saw').getByRole('button').last().click();
  await page.locator('.line[aria-current]').waitFor();
  await page.evaluate(() => globalThis.scrollTo(0, 0));
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(DOCS, 'dashboard.png') });
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
