// Times all the listeners of each hook, for scripts/bench_hook.mjs.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** @param {any} ctx */
export function apply(ctx) {
  /** @type {Record<string, number[]>} */
  const times = { 'tools/pre-execute': [], 'tools/post-execute': [], 'agent/pre-step': [] };
  for (const [hook, list] of Object.entries(times)) {
    const time = async (/** @type {any[]} */ ...args) => {
      const started = performance.now();
      const decision = await args.at(-1)();
      list.push(performance.now() - started);
      return decision;
    };
    ctx.on(hook, time, { prepend: true });
  }
  process.on('exit', () => writeFileSync(join(process.env.DSH_HOME ?? '', 'stopwatch.json'), JSON.stringify(times)));
}
