// Chromium, and pages in it that fail a test on any script error or request to another server.
import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

/** @import { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core' */

const PATIENCE_MS = 30_000;

export function launch() {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((dir) => join(dir, 'chromium'));
  const executablePath = process.env.CHROMIUM_BIN ?? onPath.find(existsSync);
  if (!executablePath) throw new Error('put chromium on PATH, or set CHROMIUM_BIN');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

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
  await page.goto(url);
  return page;
}

/** The card with this title. @param {Pick<Page, 'getByRole'>} page @param {string} name */
export const card = (page, name) => page.getByRole('region', { name, exact: true });

/** Waits until `place` shows `text`. @param {Locator} place @param {string | RegExp} text */
export const shows = (place, text) => place.filter({ hasText: text }).first().waitFor();

/** @param {Pick<Page, 'getByRole'>} place @param {string} name */
export const press = (place, name) => place.getByRole('button', { name, exact: true }).click();
