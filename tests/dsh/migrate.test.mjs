// The Harness heeds the rows of `ctxkit migrate`.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { Harness } from './rig/harness.mjs';

test('an original gives way to ctxkit, which has its memory, and comes back', async (t) => {
  const patch = [{ insert: [{ id: 'jiyi', name: './plugins/jiyi/index.mjs' }] }];
  const dsh = await Harness.start(t, { patch, install: false });
  dsh.write(join(dsh.dshHome, 'plugins/jiyi/index.mjs'), 'export const apply = () => console.error("the original is on");');
  dsh.write(join(dsh.dshHome, 'jiyi/global/topics/style.md'), '# Indentation\n\n- Indent with tabs.\n');
  const whoIsOn = async () => {
    const { stderr, last } = await dsh.turn('Hello?', { fresh: true });
    return { original: stderr.includes('the original is on'), ctxkit: last.count('Indent with tabs.') > 0 };
  };
  dsh.run(['ctxkit', 'migrate']);
  assert.deepEqual(await whoIsOn(), { original: false, ctxkit: true });
  dsh.run(['ctxkit', 'migrate', '--undo']);
  assert.deepEqual(await whoIsOn(), { original: true, ctxkit: false });
});
