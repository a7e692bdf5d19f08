// Runs `ctxkit hook dsh`: one event in, one reply out.
import { execFile, execFileSync } from 'node:child_process';

/** @import { Event, Installed, Interests, Reply, Subject } from './types.js' */

const PROTOCOL = 1;
const ARGUMENTS = ['hook', 'dsh'];
const START_TIMEOUT_MS = 5000;
/** For events that the agent's loop does not wait on. */
const PATIENT_TIMEOUT_MS = 120_000;
/** After a hang, so that it does not cost every step its timeout. */
const REST_MS = 30_000;
const LISTS = /** @type {const} */ (['tools', 'commands', 'routes', 'inject', 'replace', 'continuations', 'warnings']);

/** @type {Set<string>} */
const warned = new Set();

/** @param {unknown} problem */
export const describe = (problem) => (problem instanceof Error ? problem.message : String(problem)).trim();

/** Says each problem once. @param {unknown} problem */
export function warn(problem) {
  const message = describe(problem);
  if (!warned.has(message)) console.error(`ctxkit: ${message}`);
  warned.add(message);
}

/** Half a surrogate pair, as a cut string can end in, is not JSON to Rust. @param {unknown} value */
function encode(value) {
  const json = JSON.stringify(value);
  return json.includes('\\ud') ? json.replace(/\\\\|\\ud[89a-f]\w\w/g, (escape) => (escape.length > 2 ? '\ufffd' : escape)) : json;
}

export class Client {
  /** What the last reply asked to be told of. @type {Interests} */
  interests = { before_tool: [], after_tool: [], results: 0, timeout_ms: START_TIMEOUT_MS };
  #restUntil = 0;
  #executable;

  /** @param {Installed} installed */
  constructor(installed) {
    this.#executable = installed.executable;
  }

  /** Blocks, because tools must be declared before the first request. */
  start() {
    const input = request({ type: 'start' }, undefined, START_TIMEOUT_MS);
    try {
      return this.#accept(execFileSync(this.#executable, ARGUMENTS, { ...limits(START_TIMEOUT_MS), input, stdio: 'pipe' }));
    } catch (error) {
      throw this.#failure(error);
    }
  }

  /** For an event that holds up the agent. @param {Event} event @param {Subject} [subject] */
  async askQuickly(event, subject) {
    if (this.#isResting) throw new Error('resting after a timeout');
    return this.ask(event, subject, this.interests.timeout_ms);
  }

  /** A hang ends the patience too, since a headless run waits for this before it exits. @param {Event} event @param {Subject} [subject] @returns {Promise<Reply>} */
  async ask(event, subject, timeout = this.#isResting ? this.interests.timeout_ms : PATIENT_TIMEOUT_MS) {
    try {
      const stdout = await new Promise((resolve, reject) => {
        const child = execFile(this.#executable, ARGUMENTS, limits(timeout), (error, text) => (error ? reject(error) : resolve(text)));
        // A child that dies early closes the pipe; its exit is what gets reported.
        child.stdin?.on('error', () => {}).end(request(event, subject, timeout));
      });
      return this.#accept(stdout);
    } catch (error) {
      throw this.#failure(error);
    }
  }

  get #isResting() {
    return Date.now() < this.#restUntil;
  }

  /** @param {string} stdout @returns {Reply} */
  #accept(stdout) {
    const reply = JSON.parse(stdout);
    const isReply = reply?.protocol === PROTOCOL && reply.interests && LISTS.every((list) => Array.isArray(reply[list]));
    if (!isReply || (reply.answer && typeof reply.answer.text !== 'string')) throw new Error('its output is not a reply');
    this.interests = reply.interests;
    reply.warnings.forEach(warn);
    return reply;
  }

  /** @param {any} error */
  #failure(error) {
    const hung = error.killed || error.code === 'ETIMEDOUT';
    if (hung) this.#restUntil = Date.now() + REST_MS;
    return new Error(`${this.#executable} failed: ${hung ? 'it timed out' : describe(error)}\nhint: ctxkit doctor`);
  }
}

/** @param {number} timeout */
function limits(timeout) {
  return /** @type {const} */ ({ timeout, killSignal: 'SIGKILL', encoding: 'utf8', maxBuffer: 1 << 28, windowsHide: true });
}

/** @param {Event} event @param {Subject | undefined} subject @param {number} timeout */
function request(event, subject, timeout) {
  const header = subject?.header;
  const session = header && { id: header.id, cwd: header.cwd, subagent: header.origin === 'subagent' };
  const { type, ...fields } = event;
  return encode({ protocol: PROTOCOL, timeout_ms: timeout, session, event: { [type]: fields } });
}
