// Prints how many milliseconds Chromium takes to load and draw each view of a running dashboard, as JSON.
// Usage: node views.mjs ADDRESS SESSION QUERY
import { launch } from '../../../tests/dashboard/rig/browser.mjs';

const RUNS = 7;
const [address, session, query] = process.argv.slice(2);
const views = {
  sessions: 'sessions',
  'a conversation of 10,000 lines': `session?${new URLSearchParams({ session })}`,
  search: `search?${new URLSearchParams({ q: query })}`,
  savings: 'savings',
  memory: 'memory',
  settings: 'settings',
};

const browser = await launch();
try {
  const page = await browser.newPage({ bypassCSP: true });
  /** @type {Record<string, number>} */
  const medians = {};
  for (const [name, link] of Object.entries(views)) {
    await page.goto(`${address}#${link}`);
    const times = [];
    while (times.length < RUNS) {
      await page.reload({ waitUntil: 'commit' });
      // The page's own clock starts at the reload, and leaves out the time that it takes to steer the browser.
      const drawn = await page.waitForFunction('document.querySelector(\'main[aria-busy="false"]\') && performance.now()');
      times.push(Number(await drawn.jsonValue()));
    }
    if (await page.getByRole('alert').count()) throw new Error(`the view of ${name} failed: ${await page.locator('main').innerText()}`);
    if (link.startsWith('session?')) await page.locator('.chat').waitFor();
    medians[name] = times.sort((a, b) => a - b)[RUNS >> 1];
  }
  console.log(JSON.stringify(medians));
} finally {
  await browser.close();
}
