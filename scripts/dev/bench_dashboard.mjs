// How long the dashboard takes to draw each view of a large store, from opening its address in Chromium.
// Usage: CTXKIT_BIN_DIR=target/release node scripts/dev/bench_dashboard.mjs
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { card, launch, open } from '../../tests/dashboard/rig/browser.mjs';
import { lines, seedLongConversation, SESSION, TEST_LOG } from '../../tests/dashboard/rig/seed.mjs';
import { Store } from '../../tests/dashboard/rig/store.mjs';

const [PAGES, PAGE_BYTES, CALLS, OUTPUTS, FACTS, SESSIONS, RUNS] = [10_000, 1000, 200, 500, 2000, 5000, 7];
const PAGES_PER_INGEST = 500;

/** @param {Store} store */
function importSessions(store) {
  const logs = join(store.root, 'logs');
  mkdirSync(logs);
  for (let n = 0; n < SESSIONS; n++) {
    const sessionId = `00000000-0000-4000-8000-${String(n).padStart(12, '0')}`;
    const message = { role: 'user', content: `Look into ticket ${n}.` };
    const record = { type: 'user', uuid: 'u', parentUuid: null, sessionId, cwd: store.project, timestamp: new Date().toISOString(), message };
    writeFileSync(join(logs, `${sessionId}.jsonl`), `${JSON.stringify(record)}\n`);
  }
  store.run(['ctxkit', 'import', 'conversations', logs]);
}

/** @param {Store} store */
function fill(store) {
  importSessions(store);
  for (let first = 0; first < PAGES; first += PAGES_PER_INGEST) {
    const content = lines(PAGES_PER_INGEST, (n) => `landmark${first + n}x `.padEnd(PAGE_BYTES - 1, `note ${n} on the checkout `));
    store.pages(SESSION, ['ingest', { title: 'Notes', content, page_bytes: PAGE_BYTES }]);
  }
  /** @type {[string, object][]} */
  const calls = Array.from({ length: CALLS }, (_, n) => ['record_usage', { input_tokens: 500, cache_read_tokens: 500 * n }]);
  store.pages(SESSION, ...calls);
  store.run(['rtk-compress', '--json'], lines(OUTPUTS, (n) => JSON.stringify({ command: 'cargo test', output: `run ${n}\n${TEST_LOG}` })));
  store.run(['jiyi-index', 'add'], lines(FACTS, (n) => JSON.stringify({ id: `f${n}`, topic: `topic ${n % 50}`, text: `Service ${n} is on port ${n + 2000}.` })));
}

/** @param {() => Promise<unknown>} work */
async function milliseconds(work) {
  const start = performance.now();
  await work();
  return Math.round(performance.now() - start);
}

/** @type {(() => unknown)[]} */
const cleanUps = [];
const run = { after: (/** @type {() => unknown} */ cleanUp) => cleanUps.unshift(cleanUp) };
try {
  const [store, browser] = [new Store(run), await launch()];
  run.after(() => browser.close());
  fill(store);
  const long = seedLongConversation(store);
  const url = await store.serve();
  const page = await open(run, browser, url);
  /** @param {string} action @param {string} query */
  const search = (action, query) => async () => {
    const reply = await (await fetch(`${url}api?${new URLSearchParams({ action, session: SESSION, input: JSON.stringify({ query }) })}`)).json();
    if (!(reply.result?.hits ?? reply.result)?.length) throw new Error(`${action} found nothing: ${JSON.stringify(reply)}`);
  };
  const views = {
    sessions: page.getByText('1–25 of 5,002'),
    session: page.locator('.chat'),
    context: card(page, 'Recent moves'),
    pages: page.getByText('1–25 of 10,000'),
    savings: card(page, 'By tool'),
    memory: page.getByRole('region', { name: /^Topics of/ }),
  };
  /** @param {() => Promise<unknown>} work */
  async function median(work) {
    const times = [];
    while (times.length < RUNS) times.push(await milliseconds(work));
    return times.sort((a, b) => a - b)[RUNS >> 1];
  }
  /** @type {Record<string, number>} */
  const figures = {};
  for (const [action, query] of [['search_notes', 'landmark4321x'], ['search', 'rounds_half_cents']]) {
    figures[`first_${action}_ms`] = await milliseconds(search(action, query));
    figures[`${action}_ms`] = await median(search(action, query));
  }
  for (const [view, drawn] of Object.entries(views)) {
    await page.goto(`${url}#${view}?session=${view === 'session' ? long.id : SESSION}`);
    figures[`${view}_ms`] = await median(async () => (await page.reload(), drawn.waitFor()));
  }
  figures.session_list_bytes = (await (await fetch(`${url}api?action=sessions&input={"limit":25}`)).arrayBuffer()).byteLength;
  console.log(JSON.stringify(figures));
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
