// ctxkit in pi. This forwards events to `ctxkit hook pi` and applies what comes back. It decides nothing.
import { injectedText } from '../shared/client.mjs';
import installed from '../shared/installed.mjs';
import { connect } from '../shared/node.mjs';
import { edited, situation, slim } from './history.mjs';

/** @import { Client } from '../shared/client.mjs' */
/** @import { Edit, Reply, Subject } from '../shared/types.js' */
/** @import { Message } from './history.mjs' */
/** @typedef {(name: string, handler: (event: any, ctx: any) => Promise<unknown>) => void} On */

const SOURCE = 'ctxkit';

/** @param {any} ctx @returns {Subject} */
const subjectOf = (ctx) => ({ id: ctx.sessionManager.getSessionId(), cwd: ctx.cwd, subagent: false });

/** pi stores it, and shows it to the model alone. @param {Reply['inject']} inject */
const injectedMessage = (inject) => ({ customType: SOURCE, content: injectedText({ inject }), display: false });

/** @param {any} pi */
export default function (pi) {
  /** That of the latest event. @type {any} */
  let context;
  const { client, declared } = connect('pi', installed, (text, isWarning) => {
    if (context?.hasUI) context.ui.notify(text, isWarning ? 'warning' : 'info');
    else console.error(text);
  });
  /** @type {On} */
  const on = (name, handler) =>
    pi.on(name, (/** @type {unknown} */ event, /** @type {any} */ ctx) => ((context = ctx), client.failOpen(undefined, () => handler(event, ctx))));

  for (const tool of declared?.tools ?? []) {
    /** @type {(id: string, args: unknown, signal: unknown, onUpdate: unknown, ctx: any) => Promise<object>} */
    const execute = async (_id, args, _signal, _onUpdate, ctx) => ({
      content: [{ type: 'text', text: await client.callTool(tool.name, args, subjectOf(ctx)) }],
      details: {},
    });
    pi.registerTool({ ...tool, label: tool.name, execute });
  }
  hookResults(on, client);
  hookTurns(pi, on, client);
  hookHistory(pi, on, client);
}

/** @param {On} on @param {Client} client */
function hookResults(on, client) {
  on('tool_result', async ({ toolName: name, parentToolCallId, input, content, details, structuredContent, isError }, ctx) => {
    const [first, ...rest] = content;
    // A call made from the model's own code has a parent, and its result is not shown.
    if (parentToolCallId || first?.type !== 'text' || !client.interests.after_tool.includes(name)) return undefined;
    const value = { fullOutputPath: details?.fullOutputPath };
    const { answer } = await client.askQuickly({ type: 'after_tool', name, arguments: input, text: first.text, is_error: isError, value }, subjectOf(ctx));
    return answer ? { content: [{ type: 'text', text: answer.text }, ...rest], structuredContent } : undefined;
  });
}

/** @param {any} pi @param {On} on @param {Client} client */
function hookTurns(pi, on, client) {
  /** How many entries of each session ctxkit has had. @type {Map<string, number>} */
  const sent = new Map();
  /** @type {Set<string>} */
  const opened = new Set();
  let [typed, isRunning] = [/** @type {string | undefined} */ (undefined), false];

  /** @param {any} ctx @param {{ type: string, [field: string]: unknown }} event */
  async function sendRecords(ctx, event) {
    const subject = subjectOf(ctx);
    /** @type {{ message?: Message }[]} */
    const entries = ctx.sessionManager.getEntries();
    const records = entries.slice(sent.get(subject.id)).map((entry) => (entry.message ? { ...entry, message: slim(entry.message) } : entry));
    if (event.type === 'logged' && !records.length) return;
    await client.askQuickly({ ...event, records }, subject);
    sent.set(subject.id, entries.length);
  }

  /** What to tell the model, if it has been told nothing since the last compaction. @param {any} ctx */
  async function afterCompaction(ctx) {
    const latest = ctx.sessionManager.getBranch().findLast((/** @type {any} */ entry) => entry.type === 'compaction' || entry.customType === SOURCE);
    if (latest?.type !== 'compaction') return [];
    await sendRecords(ctx, { type: 'logged' });
    return (await client.askQuickly({ type: 'compacted' }, subjectOf(ctx))).inject;
  }

  // Before pi has put a skill or a template in its place.
  on('input', async ({ text, source }) => void (typed = source === 'extension' ? undefined : text));

  on('before_agent_start', async (_, ctx) => {
    const [subject, text] = [subjectOf(ctx), typed];
    typed = undefined;
    if (text === undefined) return undefined;
    const lost = await afterCompaction(ctx);
    const isNew = !ctx.sessionManager.getEntries().some((/** @type {any} */ entry) => entry.message?.role === 'assistant');
    const reply = await client.askQuickly({ type: 'prompt', text, is_new_session: opened.has(subject.id) ? undefined : isNew, is_scripted: !ctx.hasUI }, subject);
    opened.add(subject.id);
    const inject = [...lost, ...reply.inject];
    return inject.length ? { message: injectedMessage(inject) } : undefined;
  });

  on('agent_start', async () => void (isRunning = true));

  on('agent_end', async ({ messages }, ctx) => {
    isRunning = false;
    const last = messages.findLast((/** @type {Message} */ message) => message.role === 'assistant');
    const answer = last?.content.map((/** @type {{ text?: string }} */ block) => block.text ?? '').join('');
    await sendRecords(ctx, { type: 'turn_end', answer, is_completed: last?.stopReason === 'stop' });
  });

  on('session_compact', async (_, ctx) => {
    // Once the run has ended, a message would start another request, so it waits for the next prompt.
    const lost = isRunning ? await afterCompaction(ctx) : [];
    if (lost.length) pi.sendMessage(injectedMessage(lost), { deliverAs: 'steer' });
  });

  on('session_shutdown', (_, ctx) => sendRecords(ctx, { type: 'logged' }));
}

/** pi sends the originals at each step, so every request gets all its stubs anew. @param {any} pi @param {On} on @param {Client} client */
function hookHistory(pi, on, client) {
  /** The edits of the last request, which still hold if ctxkit fails. @type {Edit[]} */
  let edits = [];
  for (const name of ['session_start', 'session_compact', 'session_tree']) on(name, async () => void (edits = []));

  /** @param {any} ctx @param {Message[]} messages */
  const page = (ctx, messages, more = {}) =>
    client.askQuickly({ type: 'history', messages: messages.map(slim), situation: { ...situation(pi, ctx, messages), ...more } }, subjectOf(ctx));

  // From 1.0, a change in the plain event makes pi move its system messages, which would void thinking.
  on(pi.getSettings ? 'context_with_system' : 'context', async ({ messages }, ctx) => {
    edits = await client.failOpen(edits, async () => (await page(ctx, messages)).edits);
    return edits.length ? { messages: edited(messages, edits) } : undefined;
  });

  on('session_before_compact', async ({ reason }, ctx) => {
    const { messages } = ctx.sessionManager.buildSessionContext();
    // Before 1.0 the event gives no reason. A /compact that the user typed stays theirs.
    const isAutomatic = reason ? reason === 'threshold' : situation(pi, ctx, messages).compacting && messages.at(-1)?.stopReason === 'stop';
    return isAutomatic && (await page(ctx, messages, { compacting: true })).replaces_summary ? { cancel: true } : undefined;
  });
}
