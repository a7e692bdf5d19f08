// ctxkit in OpenCode. This forwards events to `ctxkit hook opencode` and applies what comes back. It decides nothing.
import { injectedText } from '../shared/client.mjs';
import installed from '../shared/installed.mjs';
import { connect } from '../shared/node.mjs';
import { paged, withEdits } from '../shared/stubs.mjs';
import { Lending } from './lending.mjs';
import { Sessions, asSent, historyOf, modelOf, slim, textOf, withoutQuotedMessages } from './sessions.mjs';

/** @import { Client } from '../shared/client.mjs' */
/** @import { Compaction, Message, Tracked } from './sessions.mjs' */
/** @typedef {Record<string, (input: any, output: any) => Promise<unknown>>} Hooks */

const IS_SCRIPTED = process.argv.slice(2).includes('run');
/** OpenCode calls a model at every compaction. Where the brief will replace the answer, this is all that it is asked. */
const EMPTY_TASK = 'Nothing needs to be written this time. Reply with the one word OK.';

/** @param {{ client: any, directory: string }} opencode */
export async function Ctxkit({ client: api, directory }) {
  const { client, declared } = connect('opencode', installed, (message, isWarning) => {
    if (IS_SCRIPTED) console.error(message);
    else api.tui.showToast({ body: { message, variant: isWarning ? 'warning' : 'info' } }).catch(() => {});
  });
  const sessions = new Sessions(api, directory);
  const lending = new Lending(client, sessions);
  const tools = declared?.tools ?? [];
  let hasOtherPlugins = true;
  /** @type {Hooks} */
  const hooks = {
    ...resultHooks(client, sessions, () => hasOtherPlugins),
    ...turnHooks(client, sessions, lending),
    ...historyHooks(client, sessions, lending),
    async config(config) {
      hasOtherPlugins = config.plugin?.length !== 1;
      Lending.declareAgent(config);
    },
    async 'shell.env'(_, { env }) {
      env.CTXKIT_HOME ??= process.env.CTXKIT_HOME;
    },
    // Without this, OpenCode would make every argument a required one.
    async 'tool.definition'({ toolID }, definition) {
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

/**
 * Runs `change` once every plugin has had `result`. OpenCode has no hook for that moment, but it then resolves a promise
 * with the result, and a promise waits for a value that has a `then`.
 * @param {any} result @param {() => Promise<unknown>} change
 */
function afterAllPlugins(result, change) {
  /** @param {(result: unknown) => void} resolve */
  const then = async (resolve) => {
    delete result.then;
    await change();
    resolve(result);
  };
  Object.defineProperty(result, 'then', { value: then, configurable: true });
}

/** @param {Client} client @param {Sessions} sessions @param {() => boolean} hasOtherPlugins @returns {Hooks} */
function resultHooks(client, sessions, hasOtherPlugins) {
  return {
    async 'tool.execute.after'({ tool: name, sessionID, args }, result) {
      if (!client.interests.after_tool.includes(name)) return;
      const has_other_hooks = hasOtherPlugins();
      const fold = async () => {
        const value = { exit: result.metadata?.exit, outputPath: result.metadata?.outputPath };
        const event = { type: 'after_tool', name, arguments: args, text: result.output, is_error: false, value, has_other_hooks };
        const { answer } = await client.askQuickly(event, (await sessions.get(sessionID)).subject);
        if (answer) result.output = answer.text;
      };
      if (has_other_hooks) afterAllPlugins(result, () => client.failOpen(undefined, fold));
      else await fold();
    },
  };
}

/** Resolves to whether the whole conversation is saved. @param {Client} client @param {Tracked} session @param {Message[]} messages */
async function save(client, { subject, saved }, messages) {
  const unsaved = messages.filter(({ info }) => !saved.has(info.id));
  if (subject.subagent || !(await client.save(unsaved.map(slim), subject))) return false;
  for (const { info } of unsaved) if (info.role === 'user' || info.time.completed) saved.add(info.id);
  return true;
}

/** @param {Client} client @param {Sessions} sessions @param {Lending} lending @returns {Hooks} */
function turnHooks(client, sessions, lending) {
  /** OpenCode does not wait for a handler of its events. @type {Set<Promise<unknown>>} */
  const endingTurns = new Set();

  /** @param {string} id */
  async function endTurn(id) {
    const session = await sessions.get(id);
    if (session.subject.subagent) return;
    const messages = await sessions.messages(id);
    const last = messages.at(-1);
    const ending = { type: 'turn_end', answer: last && textOf(last), is_completed: last?.info.role === 'assistant' && !last.info.error };
    await Promise.all([save(client, session, messages), client.askQuickly(ending, session.subject).catch(client.warn)]);
    // A scripted run would exit in the middle of the call.
    if (!IS_SCRIPTED) lending.offer(session.subject, modelOf(messages));
  }

  return {
    async 'chat.message'({ sessionID }, /** @type {{ message: any, parts: any[] }} */ { message, parts }) {
      const session = await sessions.get(sessionID);
      const text = parts.filter((part) => part.type === 'text' && !part.synthetic).map((part) => part.text).join('\n');
      if (session.subject.subagent || !text) return;
      // A command that the user has just interrupted may still be ending its turn.
      await Promise.allSettled(endingTurns);
      const is_new_session = session.isOpened ? undefined : (await sessions.messages(sessionID, 1)).length === 0;
      const reply = await client.askQuickly({ type: 'prompt', text, is_new_session, is_scripted: IS_SCRIPTED }, session.subject);
      if (!session.isOpened && !IS_SCRIPTED) lending.offer(session.subject, message?.model);
      session.isOpened = true;
      // Parts are ordered by their ids.
      const { id, messageID } = parts[parts.length - 1];
      if (reply.inject.length) parts.push({ id: `${id}ctxkit`, sessionID, messageID, type: 'text', synthetic: true, text: injectedText(reply) });
    },

    async event({ event }) {
      if (event.type === 'message.removed') await sessions.noteUndo(event.properties.sessionID);
      if (event.type !== 'session.idle') return;
      const ending = endTurn(event.properties.sessionID).finally(() => endingTurns.delete(ending));
      endingTurns.add(ending);
      await ending;
    },

    dispose: () => Promise.allSettled([...endingTurns, lending.end()]),
  };
}

/** @param {Client} client @param {Sessions} sessions @param {Lending} lending @returns {Hooks} */
function historyHooks(client, sessions, lending) {
  /** With a brief, the model need read none of the messages that OpenCode would have it summarise. @param {Compaction} compaction @param {Message[]} messages */
  function spareSummary(compaction, messages) {
    // OpenCode keeps a prompt only up to some size. A longer one is among these, and needs the summary.
    if (messages.some(({ info }) => info.id === compaction.unanswered?.info.id)) compaction.brief = undefined;
    if (!compaction.brief) return;
    compaction.instruction.prompt = EMPTY_TASK;
    messages.length = 0;
  }

  return {
    async 'experimental.session.compacting'({ sessionID }, instruction) {
      const session = await sessions.get(sessionID);
      const all = await sessions.messages(sessionID);
      const isAsking = (/** @type {any} */ part) => part.type === 'compaction';
      const request = all.findLast(({ parts }) => parts.some(isAsking));
      if (!request) return;
      session.compaction = { request, instruction };
      // A /compact that the user typed stays theirs.
      if (!(await save(client, session, all)) || !request.parts.find(isAsking).auto || session.hasUndo) return;
      const lastSummary = all.findLastIndex(({ info }) => info.summary === true && !info.error);
      const live = withEdits(historyOf(session, all.slice(Math.max(0, lastSummary), all.indexOf(request))), session.edits);
      const { brief } = await client.ask({ type: 'compacting', messages: live.map(asSent), situation: await sessions.situation(live) }, session.subject);
      if (brief) Object.assign(session.compaction, { brief: brief.text, unanswered: live[brief.keep_from] });
    },

    // This gets the messages of each request, and those to be summarised. It must change the list in place.
    async 'experimental.chat.messages.transform'(_, /** @type {{ messages: Message[] }} */ { messages }) {
      if (!messages.length || lending.isHidden(messages[0].info.sessionID)) return;
      const session = await sessions.get(messages[0].info.sessionID);
      const { compaction } = session;
      if (compaction && messages.every(({ info }) => info.time.created < compaction.request.info.time.created)) return spareSummary(compaction, messages);
      session.compaction = undefined;
      /** @param {Message[]} shown */
      const ask = async (shown) =>
        (await client.askQuickly({ type: 'history', messages: shown.map(asSent), situation: await sessions.situation(shown) }, session.subject)).edits;
      const live = withoutQuotedMessages(messages);
      const sent = await paged(client, historyOf(session, live), ask, (edits) => sessions.keepEdits(session, edits, live));
      messages.splice(0, messages.length, ...sent);
    },

    async 'experimental.text.complete'({ sessionID }, written) {
      const session = await sessions.get(sessionID);
      const { compaction } = session;
      session.compaction = undefined;
      if (compaction?.brief) {
        written.text = compaction.brief;
      } else if (compaction) {
        // No prompt need follow a compaction, so what the new context lacks goes at the end of the summary.
        const reply = await client.askQuickly({ type: 'compacted' }, session.subject);
        if (reply.inject.length) written.text += `\n\n${injectedText(reply)}`;
      }
    },
  };
}
