// OpenCode's sessions and their messages: describing them, and applying edits to them.

/** @import { Edit, Subject } from '../shared/types.js' */
/** @typedef {{ info: any, parts: any[] }} Message */
/**
 * @typedef {object} Tracked
 * @property {Subject} subject
 * @property {boolean} isOpened Whether ctxkit has been told of a prompt.
 * @property {'starting' | 'writing' | undefined} summary How far a compaction has come.
 * @property {Edit[]} edits Those of the last request, which still hold if ctxkit fails.
 * @property {Set<string>} saved The ids of the messages that ctxkit has had.
 */

const MAX_OUTPUT_TOKENS = 32_000;
const MAX_RESERVED_TOKENS = 20_000;
/** OpenCode compacts once a request and its reply pass the limit, so both are guessed on the high side. */
const CHARACTERS_PER_TOKEN = 3;
const REPLY_TOKENS = 4000;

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

  /** @param {Message[]} messages */
  async situation(messages) {
    const { providerID, modelID } = messages.findLast(({ info }) => info.role === 'user')?.info.model ?? {};
    const { limit, isAutomatic } = await this.#limit(providerID, modelID);
    const replies = messages.filter(({ info }) => info.role === 'assistant' && usedBy(info) > 0);
    // After a compaction, older messages can follow the summary.
    const last = replies.sort((one, other) => one.info.time.created - other.info.time.created).at(-1);
    if (!last || last.info.summary) return { model: modelID, limit_tokens: limit };
    const unsent = messages.slice(messages.indexOf(last)).flatMap(({ info, parts }) => parts.map((part) => (info.role === 'user' ? part.text : part.state?.output) ?? ''));
    const used_tokens = usedBy(last.info) + Math.ceil(unsent.join('').length / CHARACTERS_PER_TOKEN);
    const idle_seconds = Math.max(0, Math.floor((Date.now() - last.info.time.created) / 1000));
    const compacting = isAutomatic && limit !== undefined && used_tokens + REPLY_TOKENS >= limit;
    return { model: modelID, idle_seconds, used_tokens, limit_tokens: limit, compacting };
  }

  /** @param {string} id @returns {Promise<Tracked>} */
  async #look(id) {
    const { data } = await this.api.session.get({ path: { id } }).catch(() => ({}));
    const subject = { id, cwd: data?.directory ?? this.directory, subagent: Boolean(data?.parentID) };
    return { subject, isOpened: false, summary: undefined, edits: [], saved: new Set() };
  }

  /** Where OpenCode compacts, worked out as it does. @param {string} providerID @param {string} modelID */
  async #limit(providerID, modelID) {
    this.#settings ??= Promise.all([this.api.config.get(), this.api.config.providers()]);
    const [config, catalogue] = (await this.#settings).map(({ data }) => data);
    const sizes = catalogue?.providers.find((/** @type {{ id: string }} */ { id }) => id === providerID)?.models[modelID]?.limit;
    const isAutomatic = config?.compaction?.auto !== false;
    if (!sizes?.context) return { limit: undefined, isAutomatic };
    const output = Math.min(sizes.output, MAX_OUTPUT_TOKENS) || MAX_OUTPUT_TOKENS;
    const reserved = config?.compaction?.reserved ?? Math.min(MAX_RESERVED_TOKENS, output);
    return { limit: Math.max(0, sizes.input ? sizes.input - reserved : sizes.context - output), isAutomatic };
  }
}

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

/** Replaces messages in the list, and leaves the old objects as OpenCode stores them. @param {Message[]} messages @param {Edit[]} edits */
export function applyEdits(messages, edits) {
  for (const edit of edits) {
    const { info, parts } = messages[edit.at];
    if (edit.type === 'drop_thinking') {
      messages[edit.at] = { info, parts: parts.filter((part) => part.type !== 'reasoning') };
      continue;
    }
    const change = (/** @type {any} */ state) => (edit.type === 'arguments' ? { input: edit.arguments } : { [state.status === 'error' ? 'error' : 'output']: edit.text });
    messages[edit.at] = { info, parts: parts.map((part) => (part.callID === edit.id ? { ...part, state: { ...part.state, ...change(part.state) } } : part)) };
  }
}
