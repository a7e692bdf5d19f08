// Memory learns with the model that each real client lends. The model is scripted.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { Claude, Codex, place } from './rig/agents.mjs';
import { OpenCode, Pi } from './rig/plugged.mjs';

const CLIENTS = fileURLToPath(new URL('node_modules/.bin', import.meta.url));
const QUOTE = 'invoices get their numbers from the ledger and nowhere else';
const FACT = 'Only the ledger numbers the invoices.';
// The rules find nothing in it.
const LONG_TURN = `The monthly export took eleven minutes last night and two customers wrote in about it. Have a look at
the join in the report builder, since it seems to load each line by itself. While you are in there, ${QUOTE}, so mind that
as you move things around. Afterwards tell me what you changed and how long the export takes with the sample data.`;
const FINDING = JSON.stringify({ observations: [{ type: 'project', statement: FACT, quote: QUOTE }] });

const HOSTS = {
  'Claude Code': async (here) => new Claude(here),
  'Claude Code without its mod': async (here) => new Claude(here, { hasMod: false }),
  Codex: (here) => new Codex(here).trust(),
  pi: async (here) => new Pi(here),
  OpenCode: async (here) => new OpenCode(here),
};

async function until(holds, what) {
  for (let tries = 0; !holds(); tries += 1) {
    assert.ok(tries < 480, `gave up waiting until ${what}`);
    await sleep(500);
  }
}

/** A session with one typed prompt. `memory` answers memory's question, and the agent's own reply waits for `agent`. */
async function session(host, prompt, { memory, agent = async () => {} }) {
  const questions = [];
  const reply = async (request) => {
    if (request.count('You keep the long-term memory')) {
      questions.push(request);
      return { text: await memory() };
    }
    const isSide = request.count("You keep a coding agent's") || !request.body.tools?.length;
    if (!isSide) await agent();
    return { text: 'Done.' };
  };
  host.modelOptions = { side: reply };
  host.converse = (_, launch, options) => {
    const launchWithUrl = (url) => {
      // The Codex that memory starts has only this file to tell it where the model is.
      if (host.config) writeFileSync(host.config, readFileSync(host.config, 'utf8').replace(/base_url = "[^"]*"/, `base_url = "${url}/v1"`));
      return launch(url);
    };
    return Object.getPrototypeOf(host).converse.call(host, Array(20).fill(reply), launchWithUrl, options);
  };
  await host.typedTurn(prompt);
  return questions;
}

for (const [name, start] of Object.entries(HOSTS)) {
  test(`${name}: a rule said in passing outlasts a failing model, and reaches another host`, async (t) => {
    const here = place(t);
    const status = () => JSON.parse(here.run(['jiyi-index', 'status', '--json']));
    const host = await start(here);
    host.env.PATH += delimiter + CLIENTS;
    here.run(['ctxkit', 'install', host.name, '--learn']);

    const first = await session(host, LONG_TURN, { memory: async () => FINDING });
    assert.deepEqual([first.length, status().queued, status().facts], [0, 1, 0]);

    // This model hangs until the agent has made its own request, which therefore cannot have waited for it.
    const { promise: agentHasAsked, resolve } = withResolver();
    await session(host, 'ok', {
      memory: () => agentHasAsked.then(() => 'I would rather not.'),
      agent: () => (resolve(), until(() => status().last_dream?.requeued, 'the call has failed')),
    });
    assert.deepEqual([status().queued, status().facts], [1, 0]);

    const [question, ...more] = await session(host, 'ok', {
      memory: async () => FINDING,
      agent: () => until(() => status().last_dream?.processed, 'the fact is filed'),
    });
    assert.deepEqual([question.count(QUOTE), question.count('jiyi_add'), more.length, status().queued], [1, 0, 0, 0]);

    const other = host.name === 'pi' ? new Claude(here) : new Pi(here);
    assert.equal((await other.turn('Hello')).last.count(FACT), 1);
  });
}

function withResolver() {
  let resolve;
  const promise = new Promise((settle) => (resolve = settle));
  return { promise, resolve };
}
