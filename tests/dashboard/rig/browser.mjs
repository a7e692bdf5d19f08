// Chromium, and pages in it that fail a test on any script error or request to another server.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

/** @import { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core' */

const PATIENCE_MS = 40_000;
const ASSETS = fileURLToPath(new URL('../../../src/dashboard/assets', import.meta.url));

/** @param {string} variable @param {string[]} names */
export function executable(variable, ...names) {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((dir) => names.map((name) => join(dir, name)));
  const path = process.env[variable] ?? onPath.find(existsSync);
  if (!path) throw new Error(`put ${names[0]} on PATH, or set ${variable}`);
  return path;
}

export const launch = () => chromium.launch({ executablePath: executable('CHROMIUM_BIN', 'chromium'), args: ['--disable-gpu', '--disable-quic'] });

/** @param {{ after(cleanUp: () => unknown): void }} test @param {Browser} browser @param {string} url @param {BrowserContextOptions} [options] */
export async function open(test, browser, url, options) {
  const context = await browser.newContext({ locale: 'en-US', viewport: { width: 1280, height: 900 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.text().includes('Content Security Policy') && faults.push(message.text()));
  page.on('request', (request) => new URL(request.url()).origin !== new URL(url).origin && faults.push(request.url()));
  test.after(async () => (await context.close(), assert.deepEqual(faults, [])));
  // So that a change to the page can be tried without a build.
  if (process.env.ASSETS_FROM_DISK) {
    const isAsset = (/** @type {URL} */ { pathname }) => /^\/([0-9a-f]{32}|api\/ctxkit)\/[\w-]+\.(js|css)$/.test(pathname);
    await context.route(isAsset, (route) => route.fulfill({ path: join(ASSETS, basename(route.request().url())) }));
  }
  await page.goto(url);
  return page;
}

/** The card with this title. @param {Pick<Page, 'getByRole'>} page @param {string} name */
export const card = (page, name) => page.getByRole('region', { name, exact: true });

/** Waits until `place` shows `text`. @param {Locator} place @param {string | RegExp} text */
export const shows = (place, text) => place.filter({ hasText: text }).first().waitFor();

/** @param {Pick<Page, 'getByRole'>} place @param {string} name */
export const press = (place, name) => place.getByRole('button', { name, exact: true }).click();

/** @param {Pick<Page, 'getByRole'>} place @param {string} name */
export const follow = (place, name) => place.getByRole('link', { name, exact: true }).click();

/** @param {Pick<Page, 'getByRole'>} place @param {string} hasText */
export const row = (place, hasText) => place.getByRole('listitem').filter({ hasText });

/** @param {Pick<Page, 'getByRole'>} place @param {string} name */
export async function pressAndConfirm(place, name) {
  await press(place, name);
  await press(place, 'Confirm');
}

/** Waits until the element's start is on the screen, and nothing covers it. @param {Locator} place */
export async function inView(place) {
  const isShown = (/** @type {Element | null} */ element) => {
    const [{ left, top, width }] = element?.getClientRects() ?? [];
    return element?.contains(document.elementFromPoint(left + Math.min(20, width / 2), top + 5));
  };
  await settled(place.page());
  await place.page().waitForFunction(isShown, await place.elementHandle());
}

/** Waits until every reply has come, and every change is on the page. @param {Page} page */
export const settled = (page) => page.locator('main[aria-busy=false]:not(:has([aria-busy=true]))').waitFor();
