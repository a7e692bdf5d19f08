// Whatever becomes of ctxkit, the model gets the original result and the Harness lives on.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { BIN_DIR, Harness, bash } from './rig/harness.mjs';
import { RUN_SUITE, SUITE } from './rig/project.mjs';

const WORKING = `#!/bin/sh\nexec '${join(BIN_DIR, 'ctxkit')}' "$@"\n`;
const FAULTS = {
  crashes: '#!/bin/sh\nkill -SEGV $$\n',
  'exits with an error': '#!/bin/sh\necho broken >&2; exit 2\n',
  hangs: '#!/bin/sh\nexec sleep 600\n',
  'prints rubbish': '#!/bin/sh\necho "<html>"\n',
  'prints JSON that is no reply': '#!/bin/sh\necho \'{"answer":{"text":"made up"}}\'\n',
  'cannot be run': '#!/no/such/interpreter\n',
};
const CONFIG = '[hook]\nmode = "rewrite"\ntimeout_ms = 5000\n';

/** The Harness runs the file that this returns in place of ctxkit. */
function standIn(dsh) {
  const [patch, path] = [join(dsh.dshHome, 'cordis.patch.yml'), join(dsh.root, 'stand-in')];
  writeFileSync(patch, readFileSync(patch, 'utf8').replace(/"executable":"[^"]+"/, `"executable":${JSON.stringify(path)}`));
  return path;
}

function assertOriginal({ code, last, stderr }, call, warning) {
  assert.equal(code, 0);
  assert.equal(last.result(call).match(/ \.\.\. ok$/gm).length, 400);
  assert.ok(last.result(call).endsWith('[exit code: 1]'));
  assert.match(stderr, warning);
}

for (const [fault, script] of Object.entries(FAULTS)) {
  test(`the executable ${fault} in the middle of a session`, async (t) => {
    const dsh = await Harness.start(t, { files: SUITE, config: CONFIG });
    const executable = dsh.write(standIn(dsh), WORKING);
    dsh.model.replies.push(bash(RUN_SUITE), () => (dsh.write(executable, script), bash(`${RUN_SUITE} test_shop`)));
    const run = await dsh.turn('Go.');
    assert.match(run.last.result(1), /^Error: \[rtk-optimizer\]/, 'it worked at first');
    assertOriginal(run, 2, /ctxkit: .*stand-in failed[^]*hint: ctxkit doctor/);
  });
}

test('the executable is missing at the start, and is used once it is back', async (t) => {
  const dsh = await Harness.start(t, { files: SUITE });
  const executable = standIn(dsh);
  dsh.model.replies.push(bash(RUN_SUITE), () => (dsh.write(executable, WORKING), bash('true')), bash(RUN_SUITE));
  const run = await dsh.turn('Go.');
  assertOriginal(run, 1, /ctxkit: .*ENOENT/);
  assert.match(run.last.result(3), /vctx-page read o/);
});

test('config.toml is broken', async (t) => {
  const dsh = await Harness.start(t, { files: SUITE, replies: [bash(RUN_SUITE)], config: '[hook' });
  assertOriginal(await dsh.turn('Go.'), 1, /ctxkit: .*config\.toml/);
});

test('the store cannot be written', async (t) => {
  const dsh = await Harness.start(t, { files: SUITE, replies: [bash(RUN_SUITE)], config: '[hook]\nmode = "off"' });
  dsh.write(join(dsh.home, 'outputs'), 'not a folder');
  assertOriginal(await dsh.turn('Go.'), 1, /ctxkit: .*save/);
});
