// pi's live messages: describing them, and applying edits to them.

/** @import { Edit } from '../shared/types.js' */
/** @typedef {{ role: string, content?: any, timestamp?: number, [field: string]: any }} Message */

const DEFAULT_RESERVED_TOKENS = 16_384;

/** Without what is large and of no use to ctxkit. @param {Message} message */
export function slim(message) {
  const content = Array.isArray(message.content) ? message.content.map((block) => (block.data ? { type: block.type } : block)) : message.content;
  return { ...message, content, details: undefined, structuredContent: undefined };
}

/** @param {any} pi @param {any} ctx @param {Message[]} messages */
export function situation(pi, ctx, messages) {
  const { enabled = true, reserveTokens = DEFAULT_RESERVED_TOKENS } = pi.getSettings?.().compaction ?? {};
  const lastRequest = messages.findLast((message) => message.role === 'assistant')?.timestamp;
  const used_tokens = ctx.getContextUsage()?.tokens ?? undefined;
  const limit_tokens = ctx.model?.contextWindow ? Math.max(0, ctx.model.contextWindow - reserveTokens) : undefined;
  return {
    model: ctx.model?.id,
    idle_seconds: lastRequest && Math.max(0, Math.floor((Date.now() - lastRequest) / 1000)),
    cache_seconds: process.env.PI_CACHE_RETENTION === 'long' ? 3600 : undefined,
    used_tokens,
    limit_tokens,
    compacting: enabled && limit_tokens !== undefined && used_tokens > limit_tokens,
  };
}

/** @param {Message[]} messages @param {Edit[]} edits */
export function edited(messages, edits) {
  const all = [...messages];
  for (const edit of edits) {
    const old = all[edit.at];
    /** @type {any[]} */
    let content = old.content;
    if (edit.type === 'result') content = [{ type: 'text', text: edit.text }];
    if (edit.type === 'arguments') content = content.map((block) => (block.id === edit.id ? { ...block, arguments: edit.arguments } : block));
    if (edit.type === 'drop_thinking') content = content.filter((block) => block.type !== 'thinking');
    all[edit.at] = { ...old, content };
  }
  return all;
}
