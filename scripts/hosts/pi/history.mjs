// pi's live messages: describing them, and editing them.

/** @import { History } from '../shared/stubs.mjs' */
/** @import { Edit } from '../shared/types.js' */
/** @typedef {{ role: string, content?: any, timestamp?: number, [field: string]: any }} Message */

/** The type of the session's entries that hold stubs. */
export const STUBS = 'ctxkit-stubs';
const DEFAULT_RESERVED_TOKENS = 16_384;

/** Without what is large and of no use to ctxkit. @param {Message} message */
export function slim(message) {
  const content = Array.isArray(message.content) ? message.content.map((block) => (block.data ? { type: block.type } : block)) : message.content;
  return { ...message, content, details: undefined, structuredContent: undefined };
}

/** @param {any} pi @param {any} ctx @param {Message[]} messages */
export function situation(pi, ctx, messages) {
  const { reserveTokens = DEFAULT_RESERVED_TOKENS } = pi.getSettings?.().compaction ?? {};
  const lastReply = messages.findLast((message) => message.role === 'assistant')?.timestamp;
  // During a pause pi pays for small requests that keep the cache alive.
  const lastRefresh = ctx.sessionManager.getBranch().findLast((/** @type {any} */ entry) => entry.kind === 'cache_warm')?.timestamp;
  const lastRequest = lastReply && Math.max(lastReply, lastRefresh ? Date.parse(lastRefresh) : 0);
  return {
    model: ctx.model?.id,
    idle_seconds: lastRequest && Math.max(0, Math.floor((Date.now() - lastRequest) / 1000)),
    cache_seconds: process.env.PI_CACHE_RETENTION === 'long' ? 3600 : undefined,
    used_tokens: ctx.getContextUsage()?.tokens ?? undefined,
    limit_tokens: ctx.model?.contextWindow ? Math.max(0, ctx.model.contextWindow - reserveTokens) : undefined,
  };
}

/** @param {any} ctx @param {Message[]} messages @returns {History<Message>} */
export function historyOf(ctx, messages) {
  const kept = ctx.sessionManager.getBranch().flatMap((/** @type {any} */ entry) => (entry.customType === STUBS ? entry.data : []));
  return { messages, kept, nameOf, edited };
}

/** Whether the user has left a branch of the session's tree. The saved conversation holds them all, and so would a brief. @param {any} ctx */
export function hasAbandonedPrompts({ sessionManager }) {
  const countPrompts = (/** @type {any[]} */ entries) => entries.filter((entry) => entry.message?.role === 'user').length;
  return countPrompts(sessionManager.getEntries()) > countPrompts(sessionManager.getBranch());
}

/** The id of the session's entry from which `message` was made. @param {any} ctx @param {Message} message @returns {string} */
export function entryOf(ctx, message) {
  const isIt = (/** @type {any} */ entry) => (entry.message ? nameOf(entry.message) === nameOf(message) : Date.parse(entry.timestamp) === message.timestamp);
  const entry = ctx.sessionManager.getBranch().findLast(isIt);
  if (!entry) throw new Error('a message is not in the session');
  return entry.id;
}

/** @param {Message} message */
function nameOf({ role, timestamp, toolCallId = '' }) {
  return `${role} ${timestamp} ${toolCallId}`;
}

/** @param {Message} message @param {Edit} edit */
function edited(message, edit) {
  /** @type {any[]} */
  let content = message.content;
  if (edit.type === 'result') content = [{ type: 'text', text: edit.text }];
  if (edit.type === 'arguments') content = content.map((block) => (block.id === edit.id ? { ...block, arguments: edit.arguments } : block));
  if (edit.type === 'drop_thinking') content = content.filter((block) => block.type !== 'thinking');
  return { ...message, content };
}
