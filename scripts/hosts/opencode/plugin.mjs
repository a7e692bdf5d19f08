// ctxkit in OpenCode. This forwards events to `ctxkit hook opencode` and applies what comes back. It decides nothing.
import { injectedText } from '../shared/client.mjs';
import installed from '../shared/installed.mjs';
import { connect } from '../shared/node.mjs';
import { Sessions, applyEdits, asSent, slim } from './sessions.mjs';

/** @import { Client } from '../shared/client.mjs' */
/** @import { Event } from '../shared/types.js' */
/** @import { Message } from './sessions.mjs' */
/** @typedef {Record<string, (input: any, output: any) => Promise<unknown>>} Hooks */

const IS_SCRIPTED = process.argv.slice(2).includes('run');

/** @param {{ client: any, directory: string }} opencode */
export async function Ctxkit({ client: api, directory }) {
  const { client, declared } = connect('opencode', installed, (message, isWarning) => {
    if (IS_SCRIPTED) console.error(message);
    else api.tui.showToast({ body: { message, variant: isWarning ? 'warning' : 'info' } }).catch(() => {});
  });
  const sessions = new Sessions(api, directory);
  const tools = declared?.tools ?? [];
  /** @type {Hooks} */
  const hooks = {
    ...resultHooks(client, sessions),
    ...turnHooks(client, sessions),
    'shell.env': async (_, { env }) => void (env.CTXKIT_HOME ??= process.env.CTXKIT_HOME),
    // Without this, OpenCode would make every argument a required one.
    'tool.definition': async ({ toolID }, definition) => {
      definition.jsonSchema = tools.find(({ name }) => name === toolID)?.parameters ?? definition.jsonSchema;
    },
  };
  const tool = tools.map(({ name, description, parameters }) => {
    /** @type {(args: unknown, call: { sessionID: string }) => Promise<string>} */
    const execute = async (args, { sessionID }) => client.callTool(name, args, (await sessions.get(sessionID)).subject);
    return [name, { description, args: Object(parameters).properties, execute }];
  });
  // An error in a hook would end the turn.
  const guarded = Object.entries(hooks).map(([name, hook]) => [name, (/** @type {[unknown, unknown]} */ ...args) => client.failOpen(undefined, () => hook(...args))]);
  return { ...Object.fromEntries(guarded), tool: Object.fromEntries(tool) };
}

/** @param {Client} client @param {Sessions} sessions @returns {Hooks} */
function resultHooks(client, sessions) {
  return {
    async 'tool.execute.after'({ tool: name, sessionID, args }, result) {
      if (!client.interests.after_tool.includes(name)) return;
      const value = { exit: result.metadata?.exit, outputPath: result.metadata?.outputPath };
      const event = { type: 'after_tool', name, arguments: args, text: result.output, is_error: false, value };
      const { answer } = await client.askQuickly(event, (await sessions.get(sessionID)).subject);
      if (answer) result.output = answer.text;
    },

    // OpenCode sends the originals at each step, so every request gets all its stubs anew.
    async 'experimental.chat.messages.transform'(_, /** @type {{ messages: Message[] }} */ { messages }) {
      if (!messages.length) return;
      const session = await sessions.get(messages[0].info.sessionID);
      // These are the messages to summarise, and no request of the agent.
      if (session.summary === 'starting') return void (session.summary = 'writing');
      session.summary = undefined;
      session.edits = await client.failOpen(session.edits, async () => {
        const event = { type: 'history', messages: messages.map(asSent), situation: await sessions.situation(messages) };
        return (await client.askQuickly(event, session.subject)).edits;
      });
      applyEdits(messages, session.edits);
    },
  };
}

/** @param {Client} client @param {Sessions} sessions @returns {Hooks} */
function turnHooks(client, sessions) {
  /** OpenCode does not wait for a handler of its events. @type {Set<Promise<unknown>>} */
  const endingTurns = new Set();

  /** @param {string} id @param {(last?: Message) => Event} describe */
  async function sendRecords(id, describe) {
    const [{ subject, saved }, messages] = await Promise.all([sessions.get(id), sessions.messages(id)]);
    if (subject.subagent) return;
    const records = messages.filter(({ info }) => !saved.has(info.id));
    await client.askQuickly({ ...describe(messages.at(-1)), records: records.map(slim) }, subject);
    for (const { info } of records) if (info.role === 'user' || info.time.completed) saved.add(info.id);
  }

  /** @param {Message} [last] */
  const turnEnd = (last) => ({
    type: 'turn_end',
    answer: last?.parts.map((part) => (part.type === 'text' ? part.text : '')).join(''),
    is_completed: last?.info.role === 'assistant' && !last.info.error,
  });

  return {
    async 'chat.message'({ sessionID }, /** @type {{ parts: any[] }} */ { parts }) {
      const session = await sessions.get(sessionID);
      const text = parts.filter((part) => part.type === 'text' && !part.synthetic).map((part) => part.text).join('\n');
      if (session.subject.subagent || !text) return;
      // A command that the user has just interrupted may still be ending its turn.
      await Promise.allSettled(endingTurns);
      const is_new_session = session.isOpened ? undefined : (await sessions.messages(sessionID, 1)).length === 0;
      const reply = await client.askQuickly({ type: 'prompt', text, is_new_session, is_scripted: IS_SCRIPTED }, session.subject);
      session.isOpened = true;
      // Parts are ordered by their ids.
      const { id, messageID } = parts[parts.length - 1];
      if (reply.inject.length) parts.push({ id: `${id}ctxkit`, sessionID, messageID, type: 'text', synthetic: true, text: injectedText(reply) });
    },

    async 'experimental.session.compacting'({ sessionID }) {
      Object.assign(await sessions.get(sessionID), { summary: 'starting', edits: [] });
      await sendRecords(sessionID, () => ({ type: 'logged' }));
    },

    // No prompt need follow a compaction, so what the new context lacks goes at the end of the summary.
    async 'experimental.text.complete'({ sessionID }, written) {
      const session = await sessions.get(sessionID);
      if (session.summary !== 'writing') return;
      session.summary = undefined;
      const reply = await client.askQuickly({ type: 'compacted' }, session.subject);
      if (reply.inject.length) written.text += `\n\n${injectedText(reply)}`;
    },

    async event({ event }) {
      if (event.type !== 'session.idle') return;
      const ending = sendRecords(event.properties.sessionID, turnEnd).finally(() => endingTurns.delete(ending));
      endingTurns.add(ending);
      await ending;
    },

    dispose: () => Promise.allSettled(endingTurns),
  };
}
