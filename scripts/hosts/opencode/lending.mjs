// Lending one of OpenCode's models to memory. A plugin can call a model only through a session, so each call has a hidden one.
import { smallModelAmong } from '../shared/models.mjs';
import { textOf } from './sessions.mjs';

/** @import { Client } from '../shared/client.mjs' */
/** @import { ModelCall, Subject } from '../shared/types.js' */
/** @import { Sessions } from './sessions.mjs' */
/** @typedef {{ providerID: string, modelID: string }} Model */

const AGENT = 'ctxkit-memory';

export class Lending {
  /** The ids of the hidden sessions. @type {Set<string>} */
  #open = new Set();
  #ended = new AbortController();

  /** @param {Client} client @param {Sessions} sessions */
  constructor(client, sessions) {
    this.client = client;
    this.sessions = sessions;
    this.api = sessions.api;
  }

  /** Adds an agent with no tools and no long prompt to OpenCode's configuration. @param {any} config */
  static declareAgent(config) {
    const agent = { mode: 'primary', hidden: true, prompt: 'Follow the instructions below.', permission: { '*': 'deny' } };
    config.agent = { [AGENT]: agent, ...config.agent };
  }

  /** Nothing waits for this. @param {Subject} subject @param {Model | undefined} own The session's model. */
  offer(subject, own) {
    if (own) void this.client.offerModel(subject, (call) => this.#call(call, subject.id, own), this.#ended.signal);
  }

  /** @param {string} id */
  isHidden(id) {
    return this.#open.has(id);
  }

  /** Drops the calls that are under way. */
  async end() {
    this.#ended.abort();
    await Promise.all([...this.#open].map((id) => this.#close(id)));
  }

  /** @param {ModelCall} call @param {string} parentID @param {Model} own */
  async #call({ system, prompt, timeout_ms }, parentID, own) {
    if (this.#ended.signal.aborted) return undefined;
    const model = await this.#smallModel(own);
    const { id } = (await this.api.session.create({ body: { parentID, title: 'ctxkit memory' }, throwOnError: true })).data;
    this.#open.add(id);
    const timer = setTimeout(() => this.api.session.abort({ path: { id } }).catch(() => {}), timeout_ms).unref();
    try {
      const body = { agent: AGENT, model, system, tools: { '*': false }, parts: [{ type: 'text', text: prompt }] };
      const { data: reply } = await this.api.session.prompt({ path: { id }, body, throwOnError: true });
      if (reply.info.error) throw new Error(reply.info.error.data?.message ?? reply.info.error.name);
      return textOf(reply);
    } finally {
      clearTimeout(timer);
      await this.#close(id);
    }
  }

  /** @param {Model} own @returns {Promise<Model>} */
  async #smallModel({ providerID, modelID }) {
    const { config, models } = await this.sessions.settings(providerID);
    if (!config?.small_model) return { providerID, modelID: smallModelAmong(Object.keys(models), modelID) };
    const [provider, ...name] = config.small_model.split('/');
    return { providerID: provider, modelID: name.join('/') };
  }

  /** @param {string} id */
  async #close(id) {
    await this.api.session.delete({ path: { id } }).catch(() => {});
    this.#open.delete(id);
  }
}
