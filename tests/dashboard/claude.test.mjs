// The dashboard after a session of the real Claude Code.
import { test } from 'node:test';
import { commandIn, RUN_SUITE } from '../dsh/rig/project.mjs';
import { bash, Claude, place } from '../hosts/rig/agents.mjs';
import { suite } from '../hosts/rig/project.mjs';
import { card, follow, row, shows } from './rig/browser.mjs';
import { Store } from './rig/store.mjs';
import { useBrowser } from './rig/visit.mjs';

const { open } = useBrowser();

test('a session of Claude Code is listed, with what was folded, read back and said', async (t) => {
  const here = place(t, suite(400));
  const replies = [bash(RUN_SUITE), (request) => bash(commandIn(request.result(1))), { text: 'All four hundred pass.' }];
  await new Claude(here).turn('Does the shop still work?', { replies });

  const store = new Store(t);
  store.env.CTXKIT_HOME = here.home;
  const page = await open(t, await store.serve(here.project));
  await shows(row(page, 'Does the shop still work?'), /project.*Claude Code.*1 turn/);
  await follow(page, 'Does the shop still work?');
  await shows(card(page, 'Conversation'), 'All four hundred pass.');
  await shows(card(page, 'Folded').locator('.figure'), /\d\skB/);
  await shows(card(page, 'Read back').locator('.figure'), /\d\skB/);
  await card(page, 'Saved outputs').getByRole('link', { name: 'unittest' }).click();
  await shows(card(page, 'Original'), 'test_item_1200');
});
