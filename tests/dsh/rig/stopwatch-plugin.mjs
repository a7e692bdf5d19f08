// Loads the installed hook script and times its listeners, for scripts/dev/bench_hook.mjs.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

const DSH_HOME = process.env.DSH_HOME ?? '';
const plugin = await import(pathToFileURL(join(DSH_HOME, 'ctxkit/plugin.mjs')).href);
export const inject = plugin.inject;

/** @type {Record<string, number[]>} */
const times = { 'tools/pre-execute': [], 'tools/post-execute': [], 'agent/pre-step': [] };
process.on('exit', () => writeFileSync(join(DSH_HOME, 'stopwatch.json'), JSON.stringify(times)));

/** The time in `next`, which is other plugins', does not count. @param {Function} listener @param {number[]} list */
const timed = (listener, list) => async (/** @type {any[]} */ ...args) => {
  const next = args.pop();
  let elapsed = -performance.now();
  const decision = await listener(...args, async () => {
    elapsed += performance.now();
    return Promise.resolve(next()).finally(() => (elapsed -= performance.now()));
  });
  list.push(elapsed + performance.now());
  return decision;
};

/** @param {any} ctx @param {object} config */
export function apply(ctx, config) {
  /** @param {string} hook @param {Function} listener @param {object} [options] */
  const on = (hook, listener, options) => ctx.on(hook, times[hook] ? timed(listener, times[hook]) : listener, options);
  plugin.apply(new Proxy(ctx, { get: (_, key) => (key === 'on' ? on : ctx[key]) }), config);
}
