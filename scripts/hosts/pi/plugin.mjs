// ctxkit in pi. This forwards events to `ctxkit hook pi` and applies what comes back. It decides nothing.
import { BRIEF_START, injectedText } from '../shared/client.mjs';
import installed from '../shared/installed.mjs';
import { connect } from '../shared/node.mjs';
import { paged, withEdits } from '../shared/stubs.mjs';
import { STUBS, entryOf, hasAbandonedPrompts, historyOf, situation, slim } from './history.mjs';
import { hasOtherExtensions, modelCaller, textOf } from './services.mjs';

/** @import { Client } from '../shared/client.mjs' */
/** @import { Reply, Subject } from '../shared/types.js' */
/** @import { Message } from './history.mjs' */
/** @typedef {(name: string, handler: (event: any, ctx: any) => Promise<unknown>) => void} On */
/** Resolves to whether the whole conversation is saved. @typedef {(ctx: any) => Promise<boolean>} Save */

const SOURCE = 'ctxkit';

/** @param {any} ctx @returns {Subject} */
const subjectOf = (ctx) => ({ id: ctx.sessionManager.getSessionId(), cwd: ctx.cwd, subagent: false });

/** pi stores it, and shows it to the model alone. @param {Reply['inject']} inject */
const injectedMessage = (inject) => ({ customType: SOURCE, content: injectedText({ inject }), display: false });

/** What the handlers use of `ctx`. pi revokes that when the session ends, and a handler may still be waiting then. @param {any} ctx */
const lasting = ({ sessionManager, modelRegistry, model, cwd, hasUI, getContextUsage }) => ({ sessionManager, modelRegistry, model, cwd, hasUI, getContextUsage });

/** @param {any} pi */
const isBeforeVersion1 = (pi) => !pi.getSettings;

/** How to call a model before version 1. pi resolves the name only in the file that it loads itself. */
// @ts-expect-error The package comes with pi.
const importLibrary = () => import('@mariozechner/pi-ai');

/** @param {any} pi */
export default function (pi) {
  /** The user's interface, while the session has one. @type {any} */
  let ui;
  const { client, declared } = connect('pi', installed, (text, isWarning) => {
    if (ui) ui.notify(text, isWarning ? 'warning' : 'info');
    else console.error(text);
  });
  let hasEnded = false;
  /** @type {On} */
  const on = (name, handler) =>
    pi.on(name, (/** @type {unknown} */ event, /** @type {any} */ ctx) => {
      // Before version 1, a headless run can start a compaction as it exits. That is left to the next prompt.
      if (hasEnded) return name === 'session_before_compact' ? { cancel: true } : undefined;
      hasEnded = name === 'session_shutdown';
      return client.failOpen(undefined, async () => {
        ui = ctx.hasUI ? ctx.ui : undefined;
        return handler(event, lasting(ctx));
      });
    });

  for (const tool of declared?.tools ?? []) {
    /** @type {(id: string, args: unknown, signal: unknown, onUpdate: unknown, ctx: any) => Promise<object>} */
    const execute = async (_id, args, _signal, _onUpdate, ctx) => ({
      content: [{ type: 'text', text: await client.callTool(tool.name, args, subjectOf(ctx)) }],
      details: {},
    });
    pi.registerTool({ ...tool, label: tool.name, execute });
  }
  const save = saver(client);
  hookResults(pi, on, client);
  hookTurns(pi, on, client, save);
  hookHistory(pi, on, client, save);
}

/** @param {Client} client @returns {Save} */
function saver(client) {
  /** How many entries of each session are saved. @type {Map<string, number>} */
  const counts = new Map();
  return async (ctx) => {
    const subject = subjectOf(ctx);
    /** The header names the session that this one was forked from. @type {{ message?: Message }[]} */
    const entries = [ctx.sessionManager.getHeader?.() ?? [], ctx.sessionManager.getEntries()].flat();
    const records = entries.slice(counts.get(subject.id)).map((entry) => (entry.message ? { ...entry, message: slim(entry.message) } : entry));
    const isSaved = await client.save(records, subject);
    if (isSaved) counts.set(subject.id, entries.length);
    return isSaved;
  };
}

/** @param {any} pi @param {On} on @param {Client} client */
function hookResults(pi, on, client) {
  /** The content that takes the place of a result's own, if any. @param {any} result @param {unknown} input @param {any} ctx */
  async function folded({ toolName: name, content, details, isError }, input, ctx) {
    const [first, ...rest] = content;
    if (first?.type !== 'text' || !client.interests.after_tool.includes(name)) return undefined;
    const value = { fullOutputPath: details?.fullOutputPath };
    const event = { type: 'after_tool', name, arguments: input, text: first.text, is_error: isError, value, has_other_hooks: hasOtherExtensions(ctx.cwd) };
    const { answer } = await client.askQuickly(event, subjectOf(ctx));
    return answer ? [{ type: 'text', text: answer.text }, ...rest] : undefined;
  }

  if (isBeforeVersion1(pi)) {
    // No later event holds up the agent there, and an extension that follows ctxkit may yet hide some of the result.
    on('tool_result', async (result, ctx) => {
      const content = hasOtherExtensions(ctx.cwd) ? undefined : await folded(result, result.input, ctx);
      return content && { content };
    });
    return;
  }

  /** The arguments of each call whose result is about to become a message. @type {Map<string, unknown>} */
  const inputs = new Map();
  on('tool_result', async ({ toolCallId, parentToolCallId, input }) => {
    // A call made from the model's own code has a parent, and its result is not shown.
    if (!parentToolCallId) inputs.set(toolCallId, input);
  });
  // By now every extension has had its say on the result.
  on('message_end', async ({ message }, ctx) => {
    const input = inputs.get(message.toolCallId);
    if (!inputs.delete(message.toolCallId)) return undefined;
    const content = await folded(message, input, ctx);
    return content && { message: { ...message, content } };
  });
}

/** @param {any} pi @param {On} on @param {Client} client @param {Save} save */
function hookTurns(pi, on, client, save) {
  /** @type {Set<string>} */
  const opened = new Set();
  /** @type {string | undefined} */
  let typed;
  let isRunning = false;
  const session = new AbortController();

  /** A scripted run would exit in the middle of the call, so it lends no model. @param {any} ctx */
  function offerModel(ctx) {
    if (ctx.hasUI) void client.offerModel(subjectOf(ctx), modelCaller(ctx, session.signal, importLibrary), session.signal);
  }

  /** What to tell the model, if it has been told nothing since the last summary. A brief holds all that already. @param {any} ctx */
  async function afterSummary(ctx) {
    const latest = ctx.sessionManager.getBranch().findLast((/** @type {any} */ entry) => entry.type === 'compaction' || entry.customType === SOURCE);
    if (latest?.type !== 'compaction' || latest.summary.startsWith(BRIEF_START)) return [];
    await save(ctx);
    return (await client.askQuickly({ type: 'compacted' }, subjectOf(ctx))).inject;
  }

  // Before pi has put a skill or a template in its place.
  on('input', async ({ text, source }) => {
    typed = source === 'extension' ? undefined : text;
  });

  on('before_agent_start', async (_, ctx) => {
    const text = typed;
    typed = undefined;
    if (text === undefined) return undefined;
    const subject = subjectOf(ctx);
    const lost = await afterSummary(ctx);
    const isOpened = opened.has(subject.id);
    const isNew = !ctx.sessionManager.getEntries().some((/** @type {any} */ entry) => entry.message?.role === 'assistant');
    const reply = await client.askQuickly({ type: 'prompt', text, is_new_session: isOpened ? undefined : isNew, is_scripted: !ctx.hasUI }, subject);
    opened.add(subject.id);
    if (!isOpened) offerModel(ctx);
    const inject = [...lost, ...reply.inject];
    return inject.length ? { message: injectedMessage(inject) } : undefined;
  });

  on('agent_start', async () => {
    isRunning = true;
  });

  on('agent_end', async ({ messages }, ctx) => {
    isRunning = false;
    const last = messages.findLast((/** @type {Message} */ message) => message.role === 'assistant');
    const ending = { type: 'turn_end', answer: last && textOf(last), is_completed: last?.stopReason === 'stop' };
    await Promise.all([save(ctx), client.askQuickly(ending, subjectOf(ctx)).catch(client.warn)]);
    offerModel(ctx);
  });

  on('session_compact', async (_, ctx) => {
    // Once the run has ended, a message would start another request, so it waits for the next prompt.
    const lost = isRunning ? await afterSummary(ctx) : [];
    if (lost.length) pi.sendMessage(injectedMessage(lost), { deliverAs: 'steer' });
  });

  on('session_shutdown', async (_, ctx) => {
    session.abort();
    await save(ctx);
  });
}

/** @param {any} pi @param {On} on @param {Client} client @param {Save} save */
function hookHistory(pi, on, client, save) {
  // From version 1, a change in the plain event makes pi move its system messages, which would void thinking.
  on(isBeforeVersion1(pi) ? 'context' : 'context_with_system', async ({ messages }, ctx) => {
    /** @param {Message[]} shown */
    const ask = async (shown) =>
      (await client.askQuickly({ type: 'history', messages: shown.map(slim), situation: situation(pi, ctx, messages) }, subjectOf(ctx))).edits;
    const sent = await paged(client, historyOf(ctx, messages), ask, (edits) => pi.appendEntry(STUBS, edits));
    return sent.some((message, index) => message !== messages[index]) ? { messages: sent } : undefined;
  });

  on('session_before_compact', async ({ reason, preparation, customInstructions }, ctx) => {
    const history = historyOf(ctx, ctx.sessionManager.buildSessionContext().messages);
    const sizes = situation(pi, ctx, history.messages);
    // Before version 1 the event gives no reason. A /compact that the user typed stays theirs.
    const isAutomatic = reason ? reason !== 'manual' : !customInstructions && sizes.used_tokens > (sizes.limit_tokens ?? Infinity);
    if (!isAutomatic || hasAbandonedPrompts(ctx) || !(await save(ctx))) return undefined;
    const messages = withEdits(history, history.kept);
    const { brief } = await client.ask({ type: 'compacting', messages: messages.map(slim), situation: sizes }, subjectOf(ctx));
    if (!brief) return undefined;
    const firstKept = messages[brief.keep_from];
    return { compaction: { summary: brief.text, firstKeptEntryId: firstKept && entryOf(ctx, firstKept), tokensBefore: preparation.tokensBefore } };
  });
}
