// What `ctxkit replay` says of the real clients' own logs: their price, and the settings that shrink their requests.
import assert from 'node:assert/strict';
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Claude, place } from './rig/agents.mjs';
import { Pi } from './rig/plugged.mjs';

const MANY_SESSIONS = 10;
const skill = (more = '') => `---\nname: audit\n${more}description: ${'Checks the ledger. '.repeat(20)}\n---\nCheck it.\n`;

/** The report on copies of the one session so far. Each row of advice has its name, its size in bytes and its setting. */
function advice(here, logs) {
  for (let copy = 0; copy < MANY_SESSIONS; copy++) cpSync(join(here.root, logs), join(here.project, `logs/${copy}`), { recursive: true });
  const rows = here.run(['ctxkit', 'replay', 'logs']).matchAll(/^((?:tool|skill) \S+) +\d+ +([\d.]+) (k?)B +(?:\$\S+|no price) +(.+)$/gm);
  return [...rows].map(([, what, size, kilo, setting]) => ({ what, bytes: Number(size) * (kilo ? 1000 : 1), setting }));
}

/** @param {{ bytes: number }[]} rows */
const promised = (rows) => rows.reduce((sum, row) => sum + row.bytes, 0);

test("claude's default model has claude's own price, and all the advice together shrinks its request", async (t) => {
  const here = place(t, { '.claude/skills/audit/SKILL.md': skill() });
  const claude = new Claude(here);
  const before = await claude.turn('Hello', { args: ['--output-format', 'json'] });
  const { usd } = JSON.parse(here.run(['ctxkit', 'replay', '--json']));
  assert.ok(Math.abs(usd.logged - JSON.parse(before.stdout).total_cost_usd) < 1e-9, before.stdout);

  const rows = advice(here, '.claude/projects');
  assert.ok(['tool Workflow', 'skill audit'].every((what) => rows.some((row) => row.what === what)));
  const file = join(here.root, '.claude/settings.json');
  const settings = JSON.parse(readFileSync(file, 'utf8'));
  for (const { permissions, skillOverrides } of rows.map((row) => JSON.parse(row.setting))) {
    settings.permissions.deny.push(...(permissions?.deny ?? []));
    settings.skillOverrides = { ...settings.skillOverrides, ...skillOverrides };
  }
  here.write(file, JSON.stringify(settings));
  const saved = before.last.text.length - (await claude.turn('Hello')).last.text.length;
  assert.ok(saved > 0.9 * promised(rows), `${saved} bytes went, of ${promised(rows)}`);
  t.diagnostic(`${saved} of ${before.last.text.length} bytes went, and replay foretold ${promised(rows)}`);
});

test("all the advice together shrinks pi's request", async (t) => {
  const here = place(t, { '../.pi/agent/skills/audit/SKILL.md': skill() });
  const tool = { name: 'ledger', label: 'Ledger', description: 'Lists rows. '.repeat(50), parameters: { type: 'object', properties: {} } };
  here.write('../.pi/agent/extensions/ledger.ts', `export default (pi) => pi.registerTool(${JSON.stringify(tool)});`);
  const pi = new Pi(here, { install: false });
  const before = await pi.turn('Hello');

  const rows = advice(here, '.pi/agent/sessions');
  assert.deepEqual(rows.map((row) => row.what).sort(), ['skill audit', 'tool ledger']);
  for (const { what, setting } of rows) {
    if (what.startsWith('tool')) pi.program.push(...setting.split(' '));
    else here.write('../.pi/agent/skills/audit/SKILL.md', skill(`${setting}\n`));
  }
  const saved = before.last.text.length - (await pi.turn('Hello')).last.text.length;
  assert.ok(saved > 0.9 * promised(rows), `${saved} bytes went, of ${promised(rows)}`);
});

test('replay counts about as many bytes of ctxkit as a real request gains', async (t) => {
  const here = place(t);
  const plain = await new Pi(here, { install: false }).turn('Hello');
  const { bytes_sent } = JSON.parse(here.run(['ctxkit', 'replay', '--json']));
  const gained = (await new Pi(place(t)).turn('Hello')).last.text.length - plain.last.text.length;
  const counted = bytes_sent.paged - bytes_sent.logged;
  assert.ok(Math.abs(gained / counted - 1) < 0.14, `a request gains ${gained} bytes, and replay counts ${counted}`);
});
