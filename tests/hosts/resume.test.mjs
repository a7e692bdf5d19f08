// `ctxkit resume` with the real clients, in a real terminal.
import assert from 'node:assert/strict';
import { appendFileSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Claude, Codex, place } from './rig/agents.mjs';
import { OpenCode, Pi } from './rig/plugged.mjs';
import { Terminal } from './rig/terminal.mjs';

const PROMPT = 'Move the walrus table to the new schema';
const REPLY = 'Half of the columns are moved';

/** Each client, past the questions that it asks a person at its first start. */
const CLIENTS = {
  claude(here) {
    const projects = { [here.project]: { hasTrustDialogAccepted: true } };
    here.write('../.claude.json', JSON.stringify({ hasCompletedOnboarding: true, customApiKeyResponses: { approved: ['scripted'] }, projects }));
    return new Claude(here);
  },
  async codex(here) {
    // For an older model, Codex would first offer the newest.
    const codex = await new Codex(here, { model: 'scripted' }).trust();
    appendFileSync(codex.config, `[projects.${JSON.stringify(here.project)}]\ntrust_level = "trusted"\n`);
    return codex;
  },
  opencode: (here) => new OpenCode(here),
  pi: (here) => new Pi(here),
};

/** Returns the id of the conversation. */
async function talk(agent) {
  await agent.turn(PROMPT, { replies: [{ text: REPLY }] });
  return JSON.parse(agent.place.run(['vctx-page', '--json', 'sessions']).split('\n')[0]).conversation;
}

for (const [name, client] of Object.entries(CLIENTS)) {
  test(`${name} reopens its own conversation from another folder`, async (t) => {
    const agent = await client(place(t));
    const terminal = await Terminal.start(t, agent, ['ctxkit', 'resume', await talk(agent)]);
    await terminal.until(() => terminal.screen().includes(REPLY));
    await terminal.say('And the rest');
    terminal.close();
    const [request] = terminal.model.steps;
    assert.ok(request.count(PROMPT) > 0 && request.count(REPLY) > 0 && request.count('And the rest') > 0);
    assert.ok(request.count(agent.place.project) > 0, 'it runs in another folder');
  });

  test(`${name} carries on from another agent's brief`, async (t) => {
    const here = place(t);
    const id = await talk(await CLIENTS[name === 'pi' ? 'claude' : 'pi'](here));
    const terminal = await Terminal.start(t, await client(here), ['ctxkit', 'resume', id, '--with', name]);
    await terminal.until(() => terminal.model.steps.length > 0);
    terminal.close();
    const [request] = terminal.model.steps;
    assert.ok(request.count('Carry on from where it stopped') > 0);
    // Codex and OpenCode cannot attach a file, so their model is asked to read it.
    const file = request.text.match(/whole of the file (\S+brief\.md)/)?.[1];
    const given = ['codex', 'opencode'].includes(name) ? readFileSync(file, 'utf8') : request.text;
    assert.ok(given.includes(PROMPT) && given.includes(REPLY));
  });
}
