// One browser for a file of tests, and a store of its own for each test.
import { after, before, test } from 'node:test';
import { en } from '../../../src/dashboard/assets/en.js';
import { zh } from '../../../src/dashboard/assets/zh.js';
import { launch, open } from './browser.mjs';
import { seedLongConversation } from './seed.mjs';
import { Store } from './store.mjs';

/** @import { Browser, BrowserContextOptions, Page } from 'playwright-core' */

export function useBrowser() {
  /** @type {Browser} */
  let browser;
  before(async () => (browser = await launch()));
  after(() => browser.close());
  return {
    /** @param {Parameters<typeof open>[0]} test @param {string} url @param {BrowserContextOptions} [options] */
    open: (test, url, options) => open(test, browser, url, options),
    /**
     * Opens a view of a store that `seed` has filled.
     * @template Seeded
     * @param {Parameters<typeof open>[0]} test @param {string} view @param {(store: Store) => Seeded} [seed] @param {BrowserContextOptions} [options]
     */
    async visit(test, view, seed, options) {
      const store = new Store(test);
      const seeded = seed?.(store);
      const url = await store.serve();
      return { store, seeded, url, page: await open(test, browser, `${url}#${view}`, options) };
    },
  };
}

/** @typedef {{ page: Page, store: Store, url: string, long: ReturnType<typeof seedLongConversation> }} Visit */
/** @typedef {(name: string, view: string, run: (visit: Visit) => Promise<void>) => void} TestInView */

/**
 * Defines each test once for each language. It starts in a view of a store that has a conversation of 10,000 lines.
 * @param {(language: { test: TestInView, words: typeof en }) => void} define
 */
export function inBothLanguages(define) {
  const { visit } = useBrowser();
  for (const words of [en, zh]) {
    /** @type {TestInView} */
    const testInView = (name, view, run) =>
      void test(`${name} (${words.locale})`, async (t) => {
        const { seeded, ...visited } = await visit(t, view, seedLongConversation, { locale: words.locale });
        await run({ ...visited, long: /** @type {Visit['long']} */ (seeded) });
      });
    define({ test: testInView, words });
  }
}
