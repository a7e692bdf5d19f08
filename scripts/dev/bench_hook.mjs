// What ctxkit's hooks add to a tool call and to a step: medians, measured inside the real DeepSeek Harness.
//
//   cargo build --release && CTXKIT_BIN_DIR=target/release DSH_BIN=... node scripts/dev/bench_hook.mjs [STEPS]
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Harness, bash } from '../../tests/dsh/rig/harness.mjs';

const STEPS = Number(process.argv[2] ?? 500);
const SAMPLE = 40;
const STOPWATCH = fileURLToPath(new URL('../../tests/dsh/rig/stopwatch-plugin.mjs', import.meta.url));
/** Prints a passing run of 400 tests, a new one for each argument. */
const CARGO = '#!/bin/sh\nseq -f "test $2::case_%g ... ok" 400\necho "test result: ok. 400 passed; 0 failed"\n';

/** @param {number[]} times */
const median = (times) => Number(times.toSorted((a, b) => a - b)[times.length >> 1].toFixed(1));

/** One session, with short results first and test logs last. @param {Harness} dsh */
async function measure(dsh) {
  const patch = join(dsh.dshHome, 'cordis.patch.yml');
  writeFileSync(patch, readFileSync(patch, 'utf8').replace(/"[^"]+ctxkit\/plugin\.mjs"/, JSON.stringify(STOPWATCH)));
  dsh.model.replies.push(...Array.from({ length: STEPS }, (_, n) => bash(`echo ${n}`)));
  dsh.model.replies.push(...Array.from({ length: SAMPLE }, (_, n) => bash(`./cargo test m${n}`)));
  const { last, stderr } = await dsh.turn('Go.');
  if (!last.result(STEPS + SAMPLE)?.includes('folded') || stderr.includes('ctxkit:')) throw new Error(`the run went wrong:\n${stderr}`);
  /** @type {Record<string, number[]>} */
  const times = JSON.parse(readFileSync(join(dsh.dshHome, 'stopwatch.json'), 'utf8'));
  const calls = times['tools/post-execute'].map((time, n) => time + times['tools/pre-execute'][n]);
  const steps = times['agent/pre-step'];
  return {
    steps: STEPS,
    short_result_ms: median(calls.slice(0, SAMPLE)),
    folded_result_ms: median(calls.slice(STEPS)),
    early_step_ms: median(steps.slice(0, SAMPLE)),
    late_step_ms: median(steps.slice(STEPS - SAMPLE, STEPS)),
  };
}

let cleanUp = async () => {};
const dsh = await Harness.start({ after: (work) => (cleanUp = work) }, { files: { cargo: CARGO } });
console.log(JSON.stringify(await measure(dsh).finally(cleanUp)));
