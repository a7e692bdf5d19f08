// A log as Claude Code writes it, for `ctxkit import conversations` to read.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** @import { Store } from './store.mjs' */

const STEP_MS = 20_000;

export class ClaudeLog {
  /** @type {string[]} */
  #records = [];

  /** @param {Store} store @param {number} number Tells the sessions of one store apart. */
  constructor(store, number, start = new Date(Date.now() - 86_400_000), cwd = store.project) {
    this.store = store;
    this.id = `${number.toString(16).padStart(8, '0')}-5c1e-4a7b-9d42-7be3f0a1c968`;
    this.start = start;
    this.cwd = cwd;
  }

  /** @param {'user' | 'assistant'} role @param {object} block */
  #add(role, block) {
    const index = this.#records.length;
    const uuid = (/** @type {number} */ of) => `${this.id}-${of}`;
    const place = { uuid: uuid(index), parentUuid: index ? uuid(index - 1) : null, isSidechain: false, sessionId: this.id, cwd: this.cwd };
    const timestamp = new Date(this.start.getTime() + index * STEP_MS).toISOString();
    this.#records.push(`${JSON.stringify({ ...place, type: role, message: { role, id: uuid(index), content: [block] }, timestamp })}\n`);
    return this;
  }

  /** @param {string} text */
  prompt(text) {
    return this.#add('user', { type: 'text', text });
  }

  /** @param {string} text */
  reply(text) {
    return this.#add('assistant', { type: 'text', text });
  }

  /** @param {string} name @param {object} input @param {string} result */
  call(name, input, result, isError = false) {
    const id = `toolu_${this.#records.length}`;
    this.#add('assistant', { type: 'tool_use', id, name, input });
    return this.#add('user', { type: 'tool_result', tool_use_id: id, content: result, is_error: isError });
  }

  /** Saves what is new. */
  import() {
    const path = join(this.store.root, `${this.id}.jsonl`);
    writeFileSync(path, this.#records.join(''));
    this.store.run(['ctxkit', 'import', 'conversations', path]);
    return this;
  }
}
