// A session's live messages: describing them, and replacing one.
import { randomUUID } from 'node:crypto';
import { BRIEF_START } from '../shared/client.mjs';

/** @import { Context, Message, Session } from './types.js' */
/** @typedef {{ bytes: number, calls: Map<string | undefined, object>, injected?: object, isSummary?: boolean, isPrompt?: boolean, repliedAt?: number, thinker?: string, callId?: string, result?: object }} Measured */

const SOURCE_PREFIX = 'plugin:ctxkit-';
const RETIRED_SOURCE = 'plugin:ctxkit';
const EXCERPT_CHARS = 200;

/** Logged events never change, so each is measured once. @type {WeakMap<Session, Map<number, Measured>>} */
const measurements = new WeakMap();

/** @param {string} text */
export const textBlock = (text) => ({ type: 'text', text });

/** @param {Message} message */
const textOf = (message) => message.content.map((block) => block.text ?? '').join('\n');

/** @param {string} kind @param {string} text @returns {Message} */
export const userMessage = (kind, text) => ({ id: randomUUID(), role: 'user', source: { kind }, content: [textBlock(text)] });

/** @param {{ source: string, text: string }} injection */
export const injectedMessage = ({ source, text }) => userMessage(SOURCE_PREFIX + source, text);

/**
 * Every live message that ctxkit injected and the newest tool results, oldest first.
 * @param {Session} session @param {number} count @param {object} window The model and the sizes.
 */
export function outline(session, count, window) {
  const known = measurements.get(session) ?? new Map();
  measurements.set(session, known);
  /** @type {object[]} */
  const injected = [];
  /** @type {object[]} */
  const results = [];
  const awaitingCall = new Map();
  const thinkers = new Set();
  let after = 0;
  let has_summary = false;
  let repliedAt;
  let results_this_turn;
  for (const id of session.surface.nodes.toReversed()) {
    if (!known.has(id)) known.set(id, measure(session, id));
    const measured = known.get(id);
    if (measured.injected) injected.push({ id, bytes_after: after, ...measured.injected });
    if (measured.result && results.length < count) {
      results.push({ id, bytes_after: after, tool: '', arguments: null, ...measured.result });
      awaitingCall.set(measured.callId, results.at(-1));
    }
    for (const [callId, call] of awaitingCall.size ? measured.calls : []) {
      Object.assign(awaitingCall.get(callId) ?? {}, call);
      awaitingCall.delete(callId);
    }
    after += measured.bytes;
    has_summary ||= measured.isSummary === true;
    repliedAt ??= measured.repliedAt;
    if (measured.isPrompt) results_this_turn ??= results.length;
    if (measured.thinker) thinkers.add(measured.thinker);
  }
  const idle_seconds = repliedAt && Math.max(0, Math.floor((Date.now() - repliedAt) / 1000));
  const situation = { ...window, idle_seconds, results_this_turn: results_this_turn ?? results.length, thinking_models: [...thinkers] };
  return { injected: injected.reverse(), results: results.reverse(), has_summary, situation };
}

/** @param {Session} session @param {number} id @returns {Measured} */
function measure(session, id) {
  const event = session.eventAt(id);
  const message = session.deriveEventMessage(event);
  if (!message) return { bytes: 0, calls: new Map() };
  const text = textOf(message);
  const callBlocks = message.content.filter((block) => block.type === 'tool-call');
  const calls = new Map(callBlocks.map((block) => [block.id, { tool: block.name, arguments: excerpt(block.arguments) }]));
  const bytes = callBlocks.reduce((sum, block) => sum + Buffer.byteLength(block.arguments ?? ''), Buffer.byteLength(text));
  const kind = message.source?.kind ?? '';
  if (kind.startsWith(SOURCE_PREFIX)) return { bytes, calls, injected: { source: kind.slice(SOURCE_PREFIX.length), text } };
  if (message.role === 'assistant') {
    const hasThinking = message.content.some((block) => block.type === 'reasoning');
    return { bytes, calls, repliedAt: event.time, thinker: hasThinking ? message.source?.model : undefined };
  }
  if (message.role !== 'tool') return { bytes, calls, isSummary: kind === 'compact-checkpoint' && !text.includes(BRIEF_START), isPrompt: kind === 'user' };
  const text_only = message.content.every((block) => block.type === 'text');
  const result = { bytes, text_only, is_error: message.isError === true, ending: text.slice(-EXCERPT_CHARS) };
  return { bytes, calls, callId: message.toolCallId, result };
}

/** A call's arguments with long strings cut. A model can write arguments that are not JSON. */
function excerpt(json = '') {
  try {
    return JSON.parse(json, (_, value) => (typeof value === 'string' ? value.slice(0, EXCERPT_CHARS) : value));
  } catch {
    return null;
  }
}

/** @param {Session} session @param {number} id */
export function textAt(session, id) {
  const message = session.deriveEventMessage(session.eventAt(id));
  return message ? textOf(message) : '';
}

/** Swaps a live message for `text`. The session's log keeps the original. @param {Context} ctx @param {Session} session @param {{ id: number, text: string }} replacement */
export function replace(ctx, session, { id, text }) {
  if (!session.surface.nodes.includes(id)) return;
  const event = session.eventAt(id);
  const shadowedTokenCount = ctx.get('tokenMeter')?.estimateMessage(session.deriveEventMessage(event));
  // Without this record the Harness would go on counting the old text towards compaction.
  if (shadowedTokenCount !== undefined) {
    session.append('compaction/prune', { shadowedRange: { start: id, end: id }, shadowedSeqs: [id], shadowedTokenCount });
  }
  const data =
    event.type === 'tool/result'
      ? { ...event.data, message: { ...event.data.message, content: [textBlock(text)] } }
      : userMessage(RETIRED_SOURCE, text);
  session.append(event.type, data, { surfaceOp: { op: 'replace', startSeq: id, endSeq: id }, sourceEventSeqs: [id] });
}
