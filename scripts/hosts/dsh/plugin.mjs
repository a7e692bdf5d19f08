// ctxkit in DeepSeek Harness. This forwards events to `ctxkit hook dsh` and applies what comes back.
// It decides nothing, and no error may escape it: the Harness's hooks do not fail open.
import { describe } from '../shared/client.mjs';
import { connect } from '../shared/node.mjs';
import { Bridge } from './bridge.mjs';
import { Conversations } from './conversations.mjs';
import { injectedMessage, outline, textBlock } from './history.mjs';
import { findSession, liveSubject, rememberRequest } from './services.mjs';
import { measureWindow } from './window.mjs';

/** @import { Agent, Call, Context, Installed, Message, Reply, Session, SessionEvent } from './types.js' */
/** @typedef {{ messages: Message[], usage: object[] }} OpenTurn */
/** @typedef {() => Promise<any>} Next */

export const name = 'ctxkit';
export const inject = ['tools', 'commands'];

const AFTER_TOOL = 'tools/post-execute';

/** @param {Agent | undefined} agent */
const subjectOfAgent = (agent) => agent && liveSubject(agent.session);

/** @param {Context} ctx @param {Installed} installed */
export function apply(ctx, installed) {
  const { client, declared } = connect('dsh', installed, (text) => console.error(text));
  const bridge = new Bridge(ctx, client);
  hookTools(ctx, bridge);
  hookTurns(ctx, bridge);
  if (!declared) return;
  declare(ctx, bridge, declared);
  bridge.follow(declared);
}

/** Whether a plugin that is neither ctxkit nor part of the Harness sees tool results, and so may hide some of one. @param {Context} ctx */
function hasOtherResultHooks(ctx) {
  /** @type {{ ctx: any }[] | undefined} */
  const listeners = ctx.events?._hooks?.[AFTER_TOOL];
  // The list is no public API. If it has moved, assume the worst.
  if (!listeners) return true;
  return listeners.filter((listener) => !listener.ctx.fiber?.entry?.options.name.startsWith('@deepseek-ai/')).length > 1;
}

/** @param {Context} ctx @param {Bridge} bridge */
function hookTools(ctx, { client }) {
  let has_other_hooks = false;
  /** A call made from the model's own code has a parent, and its result is not shown. @param {Call} call @param {string[]} names */
  const isWanted = (call, names) => call.parent === undefined && names.includes(call.name);

  /** @param {Call} call @param {any} result @param {Next} next */
  async function afterTool(call, result, next) {
    const decision = await next();
    return client.failOpen(decision, async () => {
      if (decision.kind !== 'accept' || 'value' in decision || !isWanted(call, client.interests.after_tool)) return decision;
      const [first, ...rest] = decision.content ?? result.content;
      if (first?.type !== 'text') return decision;
      const event = { type: 'after_tool', name: call.name, arguments: call.arguments, text: first.text, is_error: result.isError, value: result.value, has_other_hooks };
      const { answer } = await client.askQuickly(event, subjectOfAgent(call.agent));
      return answer ? { ...decision, content: [textBlock(answer.text), ...rest, ...(answer.note ? [textBlock(answer.note)] : [])] } : decision;
    });
  }
  let stopListening = ctx.on(AFTER_TOOL, afterTool);

  ctx.on('tools/pre-execute', async (/** @type {Call} */ call, next) => {
    const denial = await client.failOpen(null, async () => {
      has_other_hooks = hasOtherResultHooks(ctx);
      if (has_other_hooks) {
        // The first listener gets the result last, after all others have had their say.
        stopListening();
        stopListening = ctx.on(AFTER_TOOL, afterTool, { prepend: true });
      }
      if (!isWanted(call, client.interests.before_tool)) return null;
      const event = { type: 'before_tool', name: call.name, arguments: call.arguments };
      return (await client.askQuickly(event, subjectOfAgent(call.agent))).answer;
    });
    return denial ? { kind: 'deny', reason: denial.text } : next();
  });
}

/** @param {Context} ctx @param {Bridge} bridge */
function hookTurns(ctx, bridge) {
  const { client } = bridge;
  const conversations = new Conversations(ctx, client);
  /** @type {WeakMap<Session, OpenTurn>} */
  const openTurns = new WeakMap();
  /** @type {(() => void)[]} */
  const heldFlushes = [];

  /** Offers the brief if the Harness is about to compact. Gives the window, unless that may now change. @param {Agent} agent @param {AbortSignal} signal */
  async function forestallSummary(agent, signal) {
    const window = await measureWindow(ctx, agent);
    const isFull = (window.used_tokens ?? 0) >= (window.limit_tokens ?? Infinity);
    if (!isFull) return window;
    await conversations.compactWithBrief(agent, window, signal);
    return undefined;
  }

  /** @param {{ agent: Agent, turn: number, signal: AbortSignal }} step @param {Next} next */
  async function beforeStep({ agent, turn, signal }, next) {
    const window = await client.failOpen(undefined, () => forestallSummary(agent, signal));
    const decision = await next();
    return client.failOpen(decision, async () => {
      if (decision.kind !== 'enter') return decision;
      const subject = liveSubject(agent.session);
      const usage = openTurns.get(agent.session)?.usage.splice(0) ?? [];
      const live = outline(agent.session, client.interests.results, window ?? (await measureWindow(ctx, agent)));
      // What ctxkit adds to a summary comes from the saved conversation.
      if (conversations.hasUnsavedSummary(agent.session)) await conversations.save(agent.session);
      const reply = await client.askQuickly({ type: 'step', turn, input: decision.messages, usage, ...live }, subject);
      await bridge.applyStep(reply, subject).catch(client.warn);
      return reply.inject.length ? { ...decision, messages: [...decision.messages, ...reply.inject.map(injectedMessage)] } : decision;
    });
  }

  /** @param {{ agent: Agent, failure: { code?: string }, signal: AbortSignal }} refusal @param {Next} next */
  async function afterRefusal({ agent, failure, signal }, next) {
    if (failure.code !== 'CONTEXT_WINDOW_EXCEEDED') return next();
    const isShorter = await client.failOpen(false, async () => conversations.compactWithBrief(agent, await measureWindow(ctx, agent), signal));
    return isShorter ? { kind: 'retry' } : next();
  }

  // The Harness compacts in its own listeners of these two events, so ours must come first.
  ctx.on('agent/pre-step', beforeStep, { prepend: true });
  ctx.on('agent/request-error', afterRefusal, { prepend: true });

  ctx.on('session/event', (/** @type {Session} */ session, /** @type {SessionEvent} */ event) => {
    const { type, data, surfaceOp } = event;
    conversations.add(session, event);
    if (type === 'turn/start') {
      openTurns.set(session, { messages: [], usage: [] });
      for (const release of heldFlushes.splice(0)) release();
    }
    const open = openTurns.get(session);
    if (!open) return;
    if (surfaceOp === 'append' && type !== 'system/message') open.messages.push(data.message ?? data);
    if (type === 'assistant/message' && data.usage) open.usage.push({ turn: data.turn, step: data.step, ...data.usage });
    if (type !== 'turn/end') return;
    openTurns.delete(session);
    bridge.inBackground(conversations.save(session));
    bridge.notify({ type: 'turn_end', turn: data.turn, reason: data.reason.kind, ...open }, liveSubject(session));
  });

  // A headless run exits after the flush that follows its turn. Other flushes hold up a turn, so they never wait.
  ctx.on('session/flush', (/** @type {Session} */ session) => {
    if (openTurns.has(session) || session.header.origin === 'subagent' || ctx.get('connection')) return undefined;
    return Promise.race([bridge.idle(), new Promise((release) => heldFlushes.push(() => release(undefined)))]);
  });

  ctx.on('llm/stream', (request, next) => {
    rememberRequest(ctx, request);
    return next();
  }, { global: true });
}

/** @param {Context} ctx @param {Bridge} bridge @param {Reply} declared */
function declare(ctx, bridge, { tools, commands, routes }) {
  /** A name that another plugin holds must not cost the rest. @template T @param {T[]} items @param {(item: T) => void} register */
  const registerEach = (items, register) => items.forEach((item) => bridge.client.failOpen(undefined, async () => register(item)));

  registerEach(tools, (tool) =>
    ctx.tools.register({
      ...tool,
      output: { schema: { type: 'string' }, render: (/** @type {unknown} */ _, /** @type {string} */ text) => [textBlock(text)] },
      async execute(/** @type {unknown} */ args, /** @type {Call} */ call) {
        const { text, failed } = await bridge.answer({ type: 'tool', name: tool.name, arguments: args }, subjectOfAgent(call.agent));
        if (failed) throw new Error(text);
        return text;
      },
    }),
  );

  registerEach(commands, ({ name, description, hint }) =>
    ctx.commands.register({
      name,
      description,
      input: { hint },
      handler: (/** @type {{ agent: Agent, rawInput: string }} */ { agent, rawInput }) =>
        bridge.answer({ type: 'command', name, input: rawInput.trim() }, subjectOfAgent(agent)).then(
          ({ text, failed }) => ({ kind: failed ? 'error' : 'success', text }),
          (error) => ({ kind: 'error', text: describe(error) }),
        ),
    }),
  );

  // A headless run has no `connection`, so it cannot be in the exported `inject`.
  ctx.inject(['connection'], (web) =>
    registerEach(routes, (path) =>
      web.connection.fetch.register({
        path,
        methods: ['GET', 'POST'],
        requestBody: 'buffered',
        fetch: (/** @type {Request} */ request) =>
          serve(bridge, path, request).catch((error) => Response.json({ ok: false, error: describe(error) }, { status: 500 })),
      }),
    ),
  );
}

/** @param {Bridge} bridge @param {string} path @param {Request} request */
async function serve(bridge, path, request) {
  const query = Object.fromEntries(new URL(request.url).searchParams);
  const body = await request.text();
  const fields = await new Response(body).json().catch(() => null);
  const { lookup, subject } = await findSession(bridge.ctx, Object(fields).sessionId ?? query.sessionId);
  const answer = await bridge.answer({ type: 'route', path, method: request.method, query, body, lookup }, subject);
  const headers = { 'content-type': answer.content_type ?? 'text/plain; charset=utf-8', 'cache-control': 'no-store' };
  return new Response(answer.text, { status: answer.status ?? (answer.failed ? 500 : 200), headers });
}
