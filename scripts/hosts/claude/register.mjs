// ctxkit's mod for Claude Code. It forwards what hooks cannot change, a command's result and a compaction, and applies the reply.
import { Client } from '../shared/client.mjs';
import installed from '../shared/installed.mjs';

/** @import { Edit, Event } from '../shared/types.js' */
/** @typedef {(event: any) => Promise<any>} Next */
/** @typedef {{ tool_use_id: string }} Linked */
/** @typedef {{ role: string, text: string, toolUses: (Linked & { tool: string, input: object })[], toolResults?: (Linked & { text: string, isError: boolean })[], handle?: string }} Message */

const SHELLS = ['Bash', 'PowerShell'];

/** The commands whose results are yet to come. A compaction appends old results again, and those are not here. @type {Map<string, { name: string, arguments: object }>} */
const running = new Map();

/** Its way to run a program and to reach the user comes with each event. */
const client = new Client(installed.executable, async () => '', () => {});

/** @param {any} $ @param {Event} event @param {string} [agentId] */
async function ask($, event, agentId) {
  client.run = async (stdin, timeoutMs) => {
    const { exitCode, stdout, stderr } = await $.process.run([installed.executable, 'hook', 'claude'], { stdin, timeoutMs });
    if (exitCode !== 0 || !stdout) throw new Error(stderr);
    return stdout;
  };
  client.tell = (text) => void Promise.resolve($.ui.log(text)).catch(() => {});
  const [id, cwd] = [await $.session.id(), await $.session.cwd()];
  return client.askQuickly(event, { id: agentId ? `${id}-${agentId}` : id, cwd, subagent: Boolean(agentId) });
}

/** @param {any} $ @param {any} block @param {string} [agentId] */
async function fold($, block, agentId) {
  const call = running.get(block.tool_use_id);
  running.delete(block.tool_use_id);
  const text = block.content;
  // The hook has had a result that succeeded. Only a rescued one needs more.
  if (!call || typeof text !== 'string' || !(block.is_error || text.trimEnd().endsWith('[the command failed]'))) return block;
  const { answer } = await ask($, { type: 'after_tool', ...call, text, is_error: block.is_error === true }, agentId);
  return answer ? { ...block, content: answer.text, is_error: answer.failed } : block;
}

/** A message that is built anew holds only text, so ctxkit is told which results hold more. @param {any} $ @param {Message[]} messages */
async function outline($, messages) {
  /** @type {any[]} */
  const blocks = (await $.session.messages({ as: 'api' })).flatMap((/** @type {any} */ message) => message.content);
  const holdsMore = (/** @type {any} */ block) => Array.isArray(block.content) && block.content.some((/** @type {any} */ part) => part.type !== 'text');
  const withMedia = new Set(blocks.filter(holdsMore).map((block) => block.tool_use_id));
  return messages.map(({ role, text, toolUses, toolResults = [] }) => ({
    role,
    text,
    toolUses: toolUses.map(({ tool_use_id, tool, input }) => ({ tool_use_id, tool, input })),
    toolResults: toolResults.map(({ tool_use_id, text, isError }) => ({ tool_use_id, text, isError })),
    hasMedia: toolResults.some((result) => withMedia.has(result.tool_use_id)),
  }));
}

/** Without its handle, a message is built from its fields. @param {Message[]} messages @param {Edit[]} edits */
function edited(messages, edits) {
  /** @type {(Message | undefined)[]} */
  const all = [...messages];
  for (const edit of edits) {
    const old = all[edit.at];
    if (!old || edit.type === 'drop_thinking') {
      all[edit.at] = undefined;
      continue;
    }
    const isIt = (/** @type {Linked} */ { tool_use_id }) => tool_use_id === edit.id;
    const toolUses = old.toolUses.map((use) => (edit.type === 'arguments' && isIt(use) ? { ...use, input: edit.arguments } : use));
    const toolResults = old.toolResults?.map((result) =>
      edit.type === 'result' && isIt(result) ? { tool_use_id: edit.id, isError: result.isError, text: edit.text } : result,
    );
    all[edit.at] = { role: old.role, text: old.text, toolUses, toolResults };
  }
  return all.filter(Boolean);
}

/** `undefined` lets the summary run. @param {any} $ @param {{ trigger: string, messages: Message[] }} event */
async function page($, { trigger, messages }) {
  if (trigger !== 'auto') return void (await ask($, { type: 'compacting', messages: [], situation: {}, is_automatic: false }));
  const { context, promptCache } = await $.session.usage({ breakdown: 'summary' });
  const used_tokens = Math.max(context.tokens ?? 0, context.breakdown?.totalTokens ?? 0);
  const situation = {
    model: await $.session.model(),
    used_tokens,
    // Below its threshold the client compacts only because the provider refused the request as too long.
    limit_tokens: Math.min(context.breakdown?.autoCompactThreshold ?? used_tokens, used_tokens),
    cache_seconds: promptCache?.ttl === '1h' ? 3600 : undefined,
  };
  const reply = await ask($, { type: 'compacting', messages: await outline($, messages), situation, is_automatic: true });
  return reply.replaces_summary ? { messages: edited(messages, reply.edits) } : undefined;
}

/** @param {(event: string, matcher: object, hook: ($: any, event: any, next: Next) => unknown) => void} on */
export function register(on) {
  on('tool.run', { tool: SHELLS }, ($, event, next) => {
    running.set(event.tool_use_id, { name: event.tool, arguments: { command: event.command } });
    return next(event);
  });

  on('session.append', { door: 'tool-result' }, async ($, event, next) => {
    /** @type {any[]} */
    const blocks = event.message.content;
    const content = await client.failOpen(blocks, () => Promise.all(blocks.map((block) => fold($, block, event.agentId))));
    return next(content.some((block, index) => block !== blocks[index]) ? { ...event, message: { ...event.message, content } } : event);
  });

  // The client tells a mod the size of the main conversation only, so a subagent's is summarised.
  on('session.compact', { trigger: ['auto', 'manual', 'plugin'] }, async ($, event, next) => {
    const paged = event.agentId ? undefined : await client.failOpen(undefined, () => page($, event));
    return paged ?? next(event);
  });
}
