// ctxkit in DeepSeek Harness. This forwards events to `ctxkit hook dsh` and applies what comes back.
// It decides nothing, and no error may escape it: the Harness's hooks do not fail open.
import { describe } from '../shared/client.mjs';
import { connect } from '../shared/node.mjs';
import { Bridge } from './bridge.mjs';
import { injectedMessage, outline, textBlock } from './history.mjs';
import { findSession, rememberRequest, subjectOf } from './services.mjs';
import { measureWindow } from './window.mjs';

/** @import { Agent, Call, Context, Installed, Message, Reply, Session, SessionEvent } from './types.js' */
/** @typedef {{ messages: Message[], usage: object[] }} OpenTurn */

export const name = 'ctxkit';
export const inject = ['tools', 'commands'];

/** @param {Session} live */
const subjectOfSession = (live) => ({ ...subjectOf(live.header), live });

/** @param {Agent | undefined} agent */
const subjectOfAgent = (agent) => agent && subjectOfSession(agent.session);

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

/** @param {Context} ctx @param {Bridge} bridge */
function hookTools(ctx, { client }) {
  /** A call made from the model's own code has a parent, and its result is not shown. @param {Call} call @param {string[]} names */
  const isWanted = (call, names) => call.parent === undefined && names.includes(call.name);

  ctx.on('tools/pre-execute', async (/** @type {Call} */ call, next) => {
    const denial = await client.failOpen(null, async () => {
      if (!isWanted(call, client.interests.before_tool)) return null;
      const event = { type: 'before_tool', name: call.name, arguments: call.arguments };
      return (await client.askQuickly(event, subjectOfAgent(call.agent))).answer;
    });
    return denial ? { kind: 'deny', reason: denial.text } : next();
  });

  ctx.on('tools/post-execute', async (/** @type {Call} */ call, result, next) => {
    const decision = await next();
    return client.failOpen(decision, async () => {
      if (decision.kind !== 'accept' || 'value' in decision || !isWanted(call, client.interests.after_tool)) return decision;
      const [first, ...rest] = decision.content ?? result.content;
      if (first?.type !== 'text') return decision;
      const event = { type: 'after_tool', name: call.name, arguments: call.arguments, text: first.text, is_error: result.isError, value: result.value };
      const { answer } = await client.askQuickly(event, subjectOfAgent(call.agent));
      return answer ? { ...decision, content: [textBlock(answer.text), ...rest, ...(answer.note ? [textBlock(answer.note)] : [])] } : decision;
    });
  });
}

/** @param {Context} ctx @param {Bridge} bridge */
function hookTurns(ctx, bridge) {
  /** @type {WeakMap<Session, OpenTurn>} */
  const openTurns = new WeakMap();
  /** @type {(() => void)[]} */
  const heldFlushes = [];
  /** The events that ctxkit has yet to get, for the saved conversation. @type {WeakMap<Session, SessionEvent[]>} */
  const unsaved = new WeakMap();
  /** @param {Session} session */
  const takeUnsaved = (session) => unsaved.get(session)?.splice(0) ?? [];

  /** Offers to page if the Harness is about to compact. Gives the window, unless that may now change. @param {Agent} agent */
  async function forestallCompaction(agent) {
    const window = await measureWindow(ctx, agent);
    const isFull = (window.used_tokens ?? 0) >= (window.limit_tokens ?? Infinity);
    if (!isFull) return window;
    if (bridge.client.interests.results === 0) return undefined;
    const subject = subjectOfSession(agent.session);
    const { results, situation } = outline(agent.session, Infinity, window);
    await bridge.applyStep(await bridge.client.askQuickly({ type: 'compacting', results, situation }, subject), subject);
    return undefined;
  }

  /** @param {{ agent: Agent, turn: number }} step @param {() => Promise<any>} next */
  async function beforeStep({ agent, turn }, next) {
    const window = await bridge.client.failOpen(undefined, () => forestallCompaction(agent));
    const decision = await next();
    return bridge.client.failOpen(decision, async () => {
      if (decision.kind !== 'enter') return decision;
      const subject = subjectOfSession(agent.session);
      const usage = openTurns.get(agent.session)?.usage.splice(0) ?? [];
      const live = outline(agent.session, bridge.client.interests.results, window ?? (await measureWindow(ctx, agent)));
      const hasJustCompacted = unsaved.get(agent.session)?.some(({ type }) => type === 'compaction/summary');
      const records = hasJustCompacted ? takeUnsaved(agent.session) : [];
      const reply = await bridge.client.askQuickly({ type: 'step', turn, input: decision.messages, usage, records, ...live }, subject);
      await bridge.applyStep(reply, subject).catch(bridge.client.warn);
      return reply.inject.length ? { ...decision, messages: [...decision.messages, ...reply.inject.map(injectedMessage)] } : decision;
    });
  }

  // The Harness compacts in a listener of this event, so this one must come first.
  ctx.on('agent/pre-step', beforeStep, { prepend: true });

  ctx.on('session/event', (/** @type {Session} */ session, /** @type {SessionEvent} */ event) => {
    const { type, data, surfaceOp } = event;
    if (!unsaved.has(session)) unsaved.set(session, []);
    if ((surfaceOp && type !== 'system/message') || type === 'compaction/summary') unsaved.get(session)?.push(event);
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
    bridge.notify({ type: 'turn_end', turn: data.turn, reason: data.reason.kind, ...open, records: takeUnsaved(session) }, subjectOfSession(session));
  });

  // A headless run exits after the flush that follows its turn. Other flushes hold up a turn, so they never wait.
  ctx.on('session/flush', (/** @type {Session} */ session) => {
    if (openTurns.has(session) || session.header.origin === 'subagent' || ctx.get('connection')) return undefined;
    return Promise.race([bridge.idle(), new Promise((release) => heldFlushes.push(() => release(undefined)))]);
  });

  ctx.on('llm/stream', (request, next) => (rememberRequest(ctx, request), next()), { global: true });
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
