// What ctxkit's hooks add to a tool call and to a step, measured inside the real DeepSeek Harness.
//
//   cargo build --release && CTXKIT_BIN_DIR=target/release DSH_BIN=... node scripts/bench_hook.mjs [STEPS]
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Harness, bash } from '../tests/dsh/rig/harness.mjs';

const STEPS = Number(process.argv[2] ?? 500);
const SAMPLE = 50;
const STOPWATCH = fileURLToPath(new URL('../tests/dsh/rig/stopwatch-plugin.mjs', import.meta.url));
/** Prints a passing run of 400 tests, a new one for each argument. */
const CARGO = '#!/bin/sh\nseq -f "test $2::case_%g ... ok" 400\necho "test result: ok. 400 passed; 0 failed"\n';

/** @param {number[]} times */
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];

/** Median milliseconds in the hooks of one session: short results first, test logs last. @param {boolean} installed */
async function measure(installed) {
  const short = Array.from({ length: STEPS }, (_, n) => bash(`echo ${n}`));
  const logs = Array.from({ length: SAMPLE }, (_, n) => bash(`./cargo test m${n}`));
  /** @type {(() => Promise<void>)[]} */
  const cleanUps = [];
  const options = { replies: [...short, ...logs], files: { cargo: CARGO }, patch: [{ insert: [{ id: 'stopwatch', name: STOPWATCH }] }] };
  const dsh = await Harness.start({ after: (cleanUp) => cleanUps.push(cleanUp) }, { ...options, install: installed && [] });
  try {
    const { last, stderr } = await dsh.turn('Go.');
    if (last.result(STEPS + SAMPLE)?.includes('folded') !== installed || stderr.includes('ctxkit:')) throw new Error(`the run went wrong:\n${stderr}`);
    /** @type {Record<string, number[]>} */
    const times = JSON.parse(readFileSync(join(dsh.dshHome, 'stopwatch.json'), 'utf8'));
    const calls = times['tools/post-execute'].map((time, n) => time + times['tools/pre-execute'][n]);
    const steps = times['agent/pre-step'];
    return {
      short_result: median(calls.slice(0, SAMPLE)),
      folded_result: median(calls.slice(STEPS)),
      early_step: median(steps.slice(0, SAMPLE)),
      late_step: median(steps.slice(STEPS - SAMPLE, STEPS)),
    };
  } finally {
    await Promise.all(cleanUps.map((cleanUp) => cleanUp()));
  }
}

/** @type {Record<string, number>} */
const without = await measure(false);
const added = Object.entries(await measure(true)).map(([name, time]) => [`${name}_ms`, Number((time - without[name]).toFixed(1))]);
console.log(JSON.stringify({ steps: STEPS, ...Object.fromEntries(added) }));
