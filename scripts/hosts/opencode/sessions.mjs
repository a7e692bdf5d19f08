// OpenCode's sessions and their messages: describing them, and editing them.
import { BRIEF_START } from '../shared/client.mjs';

/** @import { History } from '../shared/stubs.mjs' */
/** @import { Edit, KeptEdit, Subject } from '../shared/types.js' */
/** @typedef {{ info: any, parts: any[] }} Message */
/**
 * @typedef {object} Tracked
 * @property {Subject} subject
 * @property {boolean} isOpened Whether ctxkit has been told of a prompt.
 * @property {boolean} hasUndo Whether the user has ever undone a turn.
 * @property {Compaction} [compaction] One that is under way.
 * @property {KeptEdit[]} edits The stubs that the session's metadata holds.
 * @property {Set<string>} saved The ids of the messages that ctxkit has saved.
 */
/**
 * @typedef {object} Compaction
 * @property {Message} request The message by which OpenCode asks for it.
 * @property {{ prompt?: string }} instruction What OpenCode's model will be asked.
 * @property {string} [brief] What takes the place of that model's answer.
 * @property {Message} [unanswered] A prompt that must stay after the brief.
 */

/** Keys of a session's metadata. */
const STUBS = 'ctxkit-stubs';
const UNDO = 'ctxkit-undo';
const MAX_OUTPUT_TOKENS = 32_000;
const MAX_RESERVED_TOKENS = 20_000;
const CHARACTERS_PER_TOKEN = 3;

export class Sessions {
  /** @type {Map<string, Promise<Tracked>>} */
  #tracked = new Map();
  /** @type {Promise<any[]> | undefined} */
  #settings;

  /** @param {any} api OpenCode's own client. @param {string} directory */
  constructor(api, directory) {
    this.api = api;
    this.directory = directory;
  }

  /** @param {string} id */
  get(id) {
    const tracked = this.#tracked.get(id) ?? this.#look(id);
    this.#tracked.set(id, tracked);
    return tracked;
  }

  /** @param {string} id @param {number} [limit] @returns {Promise<Message[]>} */
  async messages(id, limit) {
    return (await this.api.session.messages({ path: { id }, query: { limit }, throwOnError: true })).data;
  }

  /** Stores more stubs in the session, and forgets those that a compaction took. @param {Tracked} session @param {KeptEdit[]} added @param {Message[]} live */
  async keepEdits(session, added, live) {
    const names = new Set(live.map(nameOf));
    const edits = [...session.edits, ...added].filter(({ message }) => names.has(message));
    await this.#store(session, STUBS, edits);
    session.edits = edits;
  }

  /** Notes that the user has undone a turn. The saved conversation still holds it, and so would a brief. @param {string} id */
  async noteUndo(id) {
    const session = await this.get(id);
    if (session.hasUndo || session.subject.subagent) return;
    session.hasUndo = true;
    await this.#store(session, UNDO, true);
  }

  /** OpenCode's configuration, and the models that one provider has. @param {string} providerID @returns {Promise<{ config: any, models: Record<string, any> }>} */
  async settings(providerID) {
    this.#settings ??= Promise.all([this.api.config.get(), this.api.config.providers()]);
    const [config, catalogue] = (await this.#settings).map(({ data }) => data);
    return { config, models: catalogue?.providers.find((/** @type {{ id: string }} */ { id }) => id === providerID)?.models ?? {} };
  }

  /** @param {Message[]} messages */
  async situation(messages) {
    const { providerID, modelID } = modelOf(messages) ?? {};
    const limit_tokens = await this.#limit(providerID, modelID);
    const replies = messages.filter(({ info }) => info.role === 'assistant' && usedBy(info) > 0);
    // After a compaction, older messages can follow the summary.
    const last = replies.sort((one, other) => one.info.time.created - other.info.time.created).at(-1);
    if (!last || last.info.summary) return { model: modelID, limit_tokens };
    const unsent = messages.slice(messages.indexOf(last)).flatMap(({ info, parts }) => parts.map((part) => (info.role === 'user' ? part.text : part.state?.output) ?? ''));
    const used_tokens = usedBy(last.info) + Math.ceil(unsent.join('').length / CHARACTERS_PER_TOKEN);
    const idle_seconds = Math.max(0, Math.floor((Date.now() - last.info.time.created) / 1000));
    return { model: modelID, idle_seconds, used_tokens, limit_tokens };
  }

  /** Sets one key of the session's metadata. @param {Tracked} session @param {string} key @param {unknown} value */
  async #store(session, key, value) {
    const path = { id: session.subject.id };
    const { data } = await this.api.session.get({ path, throwOnError: true });
    await this.api.session.update({ path, body: { metadata: { ...data.metadata, [key]: value } }, throwOnError: true });
  }

  /** @param {string} id @returns {Promise<Tracked>} */
  async #look(id) {
    const { data } = await this.api.session.get({ path: { id } }).catch(() => ({}));
    const subject = { id, cwd: data?.directory ?? this.directory, subagent: Boolean(data?.parentID) };
    return { subject, isOpened: false, hasUndo: data?.metadata?.[UNDO] === true, edits: data?.metadata?.[STUBS] ?? [], saved: new Set() };
  }

  /** Where OpenCode compacts, worked out as it does. @param {string} providerID @param {string} modelID */
  async #limit(providerID, modelID) {
    const { config, models } = await this.settings(providerID);
    const sizes = models[modelID]?.limit;
    if (!sizes?.context) return undefined;
    const output = Math.min(sizes.output, MAX_OUTPUT_TOKENS) || MAX_OUTPUT_TOKENS;
    const reserved = config?.compaction?.reserved ?? Math.min(MAX_RESERVED_TOKENS, output);
    return Math.max(0, sizes.input ? sizes.input - reserved : sizes.context - output);
  }
}

/** The model that the last prompt went to. @param {Message[]} messages */
export const modelOf = (messages) => messages.findLast(({ info }) => info.role === 'user')?.info.model;

/** @param {any} info */
const usedBy = ({ tokens }) => tokens.total || tokens.input + tokens.output + tokens.cache.read + tokens.cache.write;

/** Without what is large and of no use to ctxkit. @param {Message} message */
export function slim({ info, parts }) {
  const slimState = (/** @type {any} */ state) => ({ ...state, metadata: { exit: state.metadata?.exit }, attachments: state.attachments?.map(() => ({})) });
  const slimPart = (/** @type {any} */ part) => ({ ...part, url: undefined, state: part.state && slimState(part.state) });
  return { info: { ...info, summary: info.summary === true }, parts: parts.map(slimPart) };
}

/** The same, as the model sees it: OpenCode clears some old results itself. @param {Message} message */
export function asSent(message) {
  const { info, parts } = slim(message);
  return { info, parts: parts.map((part) => (part.state?.time?.compacted ? { ...part, state: { ...part.state, output: '' } } : part)) };
}

/** @param {Message} message */
export const textOf = ({ parts }) => parts.map((part) => (part.type === 'text' ? part.text : '')).join('');

/** @param {Tracked} session @param {Message[]} messages @returns {History<Message>} */
export const historyOf = (session, messages) => ({ messages, kept: session.edits, nameOf, edited });

/** A fork gives each message a new id, and keeps its time. @param {Message} message */
function nameOf({ info }) {
  return `${info.role} ${info.time.created}`;
}

/** Leaves the old objects as OpenCode stores them. @param {Message} message @param {Edit} edit */
function edited({ info, parts }, edit) {
  if (edit.type === 'drop_thinking') return { info, parts: parts.filter((part) => part.type !== 'reasoning') };
  const change = (/** @type {any} */ state) => (edit.type === 'arguments' ? { input: edit.arguments } : { [state.status === 'error' ? 'error' : 'output']: edit.text });
  return { info, parts: parts.map((part) => (part.callID === edit.id ? { ...part, state: { ...part.state, ...change(part.state) } } : part)) };
}

/**
 * After a summary OpenCode puts the last few messages back. A brief quotes those, and their thinking would be void, so
 * of them only a prompt that has had no answer stays.
 * @param {Message[]} messages
 */
export function withoutQuotedMessages(messages) {
  const [request, summary] = messages;
  if (summary?.info.summary !== true || !textOf(summary).startsWith(BRIEF_START)) return messages;
  const lastQuoted = messages.findLastIndex(({ info }) => info.role === 'assistant' && info.time.created < request.info.time.created);
  // What the model thought before the brief replaced its answer is void too.
  const brief = edited(summary, { type: 'drop_thinking', at: 1 });
  return [request, brief, ...messages.slice(Math.max(lastQuoted + 1, 2))];
}
