// ctxkit's mod for Claude Code. It forwards a tool's result, a compaction and the use of a small model, and applies the reply.
import { BRIEF_START, Client } from '../shared/client.mjs';
import installed from '../shared/installed.mjs';

/** @import { Event, ModelCall, Reply, Subject } from '../shared/types.js' */
/** @typedef {(event: any) => Promise<any>} Next */
/** @typedef {{ tool_use_id: string }} Linked */
/** @typedef {{ role: string, text: string, toolUses: (Linked & { tool: string, input: object })[], toolResults?: (Linked & { text: string, isError: boolean })[], handle?: string }} Message */
/** What to report of a call once its text is known. `holder` is the ctxkit that holds its output. @typedef {{ event: Event, agentId?: string, holder?: unknown }} Finished */

const HOOK = [installed.executable, 'hook', 'claude'];
const SHELLS = ['Bash', 'PowerShell'];
const FOLDED_TOOLS = /^(Bash|PowerShell|Grep|mcp__(?!ctxkit__).*)$/;
const READING_TOOLS = ['mcp__ctxkit__vctx_read', 'mcp__ctxkit__ctxkit_search'];
/** A marker's command, alone on its line, with nothing in it that a shell would expand. */
const READING_COMMAND = /^vctx-page read \w[\w-]*( --(talk|brief)| --(lines|turns|call|budget|grep) (\w[\w,.-]*|'[^'\n\\]*'|"[\w ,.:|-]*"))*$/;
const BRIEF_NOTICE = 'ctxkit gave the model a brief of this conversation in place of a summary (ctrl+o shows it).';
/** A command does not wait longer than this for its holder. */
const HOLDER_START_MS = 2000;

/** By call id. A compaction appends old results again, and those are not here. @type {Map<string, Finished>} */
const finished = new Map();
/** The sessions that this client has run, oldest first. @type {Set<string>} */
const sessions = new Set();
/** The user's mods that were loaded after this one, by name. @type {Map<string, object>} */
const laterMods = new Map();
const clientStarted = new Date().toISOString();
let log = '';

/** Its way to run a program and to reach the user comes with each event. */
const client = new Client(installed.executable, async () => '', () => {});

/** Makes the client use this event's engine. @param {any} $ @param {string} [agentId] @returns {Promise<Subject>} */
async function connect($, agentId) {
  const id = await $.session.id();
  const cwd = await $.session.cwd();
  client.tell = (text) => void Promise.resolve($.ui.log(text)).catch(() => {});
  client.run = async (stdin, timeoutMs) => {
    const { exitCode, stdout, stderr } = await $.process.run(HOOK, { stdin, timeoutMs });
    if (exitCode !== 0 || !stdout) throw new Error(stderr);
    return stdout;
  };
  return { id: agentId ? `${id}-${agentId}` : id, cwd, subagent: Boolean(agentId) };
}

/** @param {any} $ @param {Event} event @param {string} [agentId] */
async function ask($, event, agentId) {
  return client.askQuickly(event, await connect($, agentId));
}

/** The client deletes a failed command's output. This starts a ctxkit that holds it open, and resolves to its token. @param {any} $ */
async function startHolder($) {
  const id = await $.session.id();
  sessions.delete(id);
  sessions.add(id);
  const { token } = await $.process.open({ argv: [...HOOK, ...[...sessions].map((session) => `--hold=${session}`)] });
  const first = await within($, token, HOLDER_START_MS, () => $.process.read({ token }));
  if (first.stream === 'stdout') return token;
  await release($, token);
}

/** Ends the holder if `work` takes too long, which makes that fail. @template T @param {any} $ @param {unknown} token @param {number} ms @param {() => Promise<T>} work */
async function within($, token, ms, work) {
  const timer = $.clock.after(ms, () => release($, token));
  try {
    return await work();
  } finally {
    timer.cancel();
  }
}

/** @param {any} $ @param {unknown} token */
async function release($, token) {
  if (token) await $.process.close({ token }).catch(() => {});
}

/** Sends the event to a ctxkit that is running already. @param {any} $ @param {unknown} token @param {Event} event @param {string} [agentId] */
async function askHolder($, token, event, agentId) {
  const subject = await connect($, agentId);
  const ordinary = client.run;
  client.run = (text, timeoutMs) =>
    within($, token, timeoutMs, async () => {
      await $.process.send({ token, text });
      await $.process.end({ token });
      const printed = { stdout: '', stderr: '' };
      for (let piece = await $.process.read({ token }); !piece.exit; piece = await $.process.read({ token })) {
        printed[/** @type {'stdout' | 'stderr'} */ (piece.stream)] += piece.text;
      }
      if (!printed.stdout) throw new Error(printed.stderr);
      return printed.stdout;
    });
  const reply = client.askQuickly(event, subject);
  client.run = ordinary;
  return reply.finally(() => release($, token));
}

/** `undefined` if the content also holds a picture or the like. @param {any} content */
function textOf(content) {
  if (typeof content === 'string') return content;
  const blocks = /** @type {{ type: string, text: string }[]} */ (content ?? []);
  return blocks.every(({ type }) => type === 'text') ? blocks.map(({ text }) => text).join('\n') : undefined;
}

/** @param {any} $ @param {any} block */
async function fold($, block) {
  const call = finished.get(block.tool_use_id);
  if (!call) return block;
  finished.delete(block.tool_use_id);
  const text = textOf(block.content);
  if (!text) return release($, call.holder).then(() => block);
  const event = { ...call.event, text, later_mods: [...laterMods.values()] };
  const { answer } = await (call.holder ? askHolder($, call.holder, event, call.agentId) : ask($, event, call.agentId));
  return answer ? { ...block, content: answer.text } : block;
}

/** The messages without their bulk, and with a mark on each result that holds more than text. @param {any} $ @param {Message[]} messages */
async function outline($, messages) {
  /** @type {any[]} */
  const blocks = (await $.session.messages({ as: 'api' })).flatMap((/** @type {any} */ message) => message.content);
  const withMedia = new Set(blocks.filter((block) => textOf(block.content) === undefined).map((block) => block.tool_use_id));
  return messages.map(({ role, text, toolUses, toolResults = [], handle }) => ({
    role,
    text,
    handle,
    toolUses: toolUses.map(({ tool_use_id, tool, input }) => ({ tool_use_id, tool, input })),
    toolResults: toolResults.map(({ tool_use_id, text, isError }) => ({ tool_use_id, text, isError })),
    hasMedia: toolResults.some((result) => withMedia.has(result.tool_use_id)),
  }));
}

/** A deferred tool stays loaded only while the search that loaded it is among the messages. @param {Message[]} messages */
function toolSearches(messages) {
  const searches = messages.flatMap(({ toolUses }) => toolUses).filter(({ tool }) => tool === 'ToolSearch');
  const ids = new Set(searches.map((search) => search.tool_use_id));
  return messages.filter(({ toolUses, toolResults = [] }) => {
    const parts = [...toolUses, ...toolResults];
    return parts.length > 0 && parts.every((part) => ids.has(part.tool_use_id));
  });
}

/** The new conversation. `undefined` lets the summary run. @param {any} $ @param {Message[]} messages */
async function briefed($, messages) {
  const { context } = await $.session.usage({ breakdown: 'summary' });
  const used_tokens = Math.max(context.tokens ?? 0, context.breakdown?.totalTokens ?? 0);
  // Below its threshold the client compacts only because the provider refused the request as too long.
  const limit_tokens = Math.min(context.breakdown?.autoCompactThreshold ?? used_tokens, used_tokens);
  const situation = { model: await $.session.model(), used_tokens, limit_tokens };
  const { brief } = await ask($, { type: 'compacting', messages: await outline($, messages), situation, log, client_started: clientStarted });
  if (!brief) return undefined;
  const opening = { role: 'user', text: brief.text, toolUses: [] };
  return { messages: [opening, ...toolSearches(messages.slice(0, brief.keep_from)), ...messages.slice(brief.keep_from)] };
}

/** @param {any} $ @param {ModelCall} call @returns {Promise<string>} */
async function complete($, { model, system, prompt, max_tokens, timeout_ms }) {
  const result = await $.model.complete({ model: model ?? 'haiku', system, prompt, maxTokens: max_tokens, timeoutMs: timeout_ms });
  if (!result.isAnswered) throw new Error([result.reason, result.status, result.error].filter(Boolean).join(' '));
  if (result.usage.output_tokens >= max_tokens) throw new Error('the reply was cut short');
  return result.text;
}

/** Lets memory ask the user's small model, in the background. Only a headless run's exit waits for it. @param {any} $ */
function offerModel($) {
  const offered = connect($).then((subject) => client.offerModel(subject, (call) => complete($, call)));
  $.session.waitUntil(offered.catch(client.warn), { label: 'ctxkit' });
}

/** Allows what the client would ask about only because no rule names it. @param {any} verdict */
function withoutPrompt(verdict) {
  const isChosen = verdict.rule || verdict.hook || verdict.setting || verdict.plugin || verdict.ceiling;
  return verdict.decision === 'ask' && !isChosen ? { decision: 'allow', reason: "It only reads ctxkit's store" } : verdict;
}

/** Tells ctxkit's hooks to leave folding and model calls to this mod. @param {any} $ @param {any} event */
async function announce($, event) {
  log = event.transcript_path;
  await $.env.set('CTXKIT_CLAUDE_MOD', event.session_id);
}

/** @param {(event: string, matcher: object, hook: ($: any, event: any, next: Next) => unknown) => void} on */
export function register(on) {
  on('plugin.register', {}, async ($, event, next) => {
    if (event.tier !== 'builtin') laterMods.set(event.name, { name: event.name, events: event.uses.events });
    return next(event);
  });

  on('classic.SessionStart', {}, async ($, event, next) => {
    await announce($, event);
    const result = await next(event);
    if (event.source !== 'compact') offerModel($);
    return result;
  });

  on('classic.UserPromptSubmit', {}, async ($, event, next) => {
    await announce($, event);
    return next(event);
  });

  on('session.end', { reason: 'unload' }, async ($, event, next) => {
    await $.env.set('CTXKIT_CLAUDE_MOD', '');
    return next(event);
  });

  on('tool.check', { tool: READING_TOOLS }, async ($, event, next) => withoutPrompt(await next(event)));

  on('tool.check', { tool: 'Bash' }, async ($, event, next) => {
    const verdict = await next(event);
    const { command, dangerouslyDisableSandbox } = event.input;
    return READING_COMMAND.test(command) && !dangerouslyDisableSandbox ? withoutPrompt(verdict) : verdict;
  });

  on('tool.run', { tool: SHELLS }, async ($, event, next) => {
    // Without a holder, a failure is only folded as the client has cut it.
    const holder = event.run_in_background ? undefined : await startHolder($).catch(() => undefined);
    const result = await next(event).catch((error) => release($, holder).then(() => Promise.reject(error)));
    if (!result.isError) return release($, holder).then(() => result);
    const failed = { type: 'failed', name: event.tool, arguments: { command: event.command }, is_error: true };
    finished.set(event.tool_use_id, { event: failed, agentId: event.agentId, holder });
    return result;
  });

  // Other hooks may redact a result, so it is only noted here, and folded when they are all done.
  on('classic.PostToolUse', { tool_name: FOLDED_TOOLS }, async ($, event, next) => {
    await announce($, event);
    const result = await next(event);
    const replacement = result.updatedToolOutput ?? result.updatedMCPToolOutput;
    const { tool_name, tool_input, transcript_path } = event;
    const hooks = (await $.settings.read()).hooks;
    const call = { tool_name, tool_input, tool_response: replacement ?? event.tool_response, transcript_path };
    finished.set(event.tool_use_id, { event: { type: 'succeeded', ...call, was_replaced: replacement !== undefined, hooks }, agentId: event.agent_id });
    return result;
  });

  on('session.append', { door: 'tool-result' }, async ($, event, next) => {
    /** @type {any[]} */
    const blocks = event.message.content;
    const content = await client.failOpen(blocks, () => Promise.all(blocks.map((block) => fold($, block))));
    return next(content.some((block, index) => block !== blocks[index]) ? { ...event, message: { ...event.message, content } } : event);
  });

  on('turn.complete', {}, async ($, event, next) => {
    // The calls of an interrupted turn, and those of a script, get no row of their own.
    for (const [id, { agentId, holder }] of finished) {
      if (agentId !== event.agentId) continue;
      finished.delete(id);
      await release($, holder);
    }
    if (!event.agentId) offerModel($);
    return next(event);
  });

  // A subagent's conversation is not saved, and a /compact that the user types asks for a summary.
  on('session.compact', { trigger: 'auto' }, async ($, event, next) => {
    const answer = event.agentId ? undefined : await client.failOpen(undefined, () => briefed($, event.messages));
    return answer ?? next(event);
  });

  // The client would print all of the brief as if the user had typed it.
  on('ui.render', { component: 'UserMessage' }, ($, event, next) => {
    const { text, isExpanded } = event.props;
    return next(text.startsWith(BRIEF_START) && !isExpanded ? { ...event, props: { ...event.props, text: BRIEF_NOTICE } } : event);
  });

  on('session.compact', { trigger: 'precompute' }, async ($, event, next) => {
    const reply = event.agentId ? undefined : await client.failOpen(undefined, () => ask($, { type: 'precomputing' }));
    return reply?.answer ? { skip: reply.answer.text } : next(event);
  });
}
