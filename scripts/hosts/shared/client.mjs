// Talks to `ctxkit hook`: one event in, one reply out. It uses nothing of Node, which a mod of Claude Code lacks.

/** @import { CallModel, Event, Interests, ModelCall, Reply, Run, Subject, Tell } from './types.js' */

const PROTOCOL = 2;
export const START_TIMEOUT_MS = 5000;
/** For events that the agent's loop does not wait on. */
const LONG_TIMEOUT_MS = 120_000;
/** After a hang, so that it does not cost every step its timeout. */
const REST_MS = 30_000;
/** Of one request to save, so that a long backlog passes neither the timeout nor the limit on an event. */
const BATCH_CHARACTERS = 2_000_000;
/** How the text starts that ctxkit gives a host in place of a summary. */
export const BRIEF_START = '<conversation-brief>';
const LISTS = /** @type {const} */ (['tools', 'commands', 'routes', 'inject', 'replace', 'edits', 'continuations', 'failed', 'notices', 'warnings']);

/** @param {unknown} problem */
export const describe = (problem) => (problem instanceof Error ? problem.message : String(problem)).trim();

/** All the text that a reply adds to the context. @param {Pick<Reply, 'inject'>} reply */
export const injectedText = (reply) => reply.inject.map(({ text }) => text).join('\n');

/** @param {Event} event @param {Subject | undefined} subject @param {number} timeout */
function request({ type, ...fields }, subject, timeout) {
  const session = subject && { id: subject.id, cwd: subject.cwd, subagent: subject.subagent };
  const json = JSON.stringify({ protocol: PROTOCOL, timeout_ms: timeout, session, event: { [type]: fields } });
  // Half a surrogate pair, as a cut string can end in, is not JSON to Rust.
  return json.includes('\\ud') ? json.replace(/\\\\|\\ud[89a-f]\w\w/g, (escape) => (escape.length > 2 ? '\ufffd' : escape)) : json;
}

/** @param {unknown[]} records */
function* batchesOf(records) {
  let start = 0;
  let size = 0;
  for (const [index, record] of records.entries()) {
    size += JSON.stringify(record).length;
    if (size < BATCH_CHARACTERS && index < records.length - 1) continue;
    yield records.slice(start, index + 1);
    start = index + 1;
    size = 0;
  }
}

/** What ctxkit is told of a model call. @param {CallModel} callModel @param {ModelCall} call */
export async function modelOutcome(callModel, call) {
  try {
    const text = await callModel(call);
    return text === undefined ? { type: 'no_model' } : { type: 'text', text };
  } catch (error) {
    return { type: 'failed', error: describe(error) };
  }
}

export class Client {
  /** What the last reply asked to be told of. @type {Interests} */
  interests = { before_tool: [], after_tool: [], results: 0, timeout_ms: 2 * START_TIMEOUT_MS };
  #restUntil = 0;
  /** @type {Set<string>} */
  #warned = new Set();

  /** @param {string} executable @param {Run} run @param {Tell} tell */
  constructor(executable, run, tell) {
    this.executable = executable;
    this.run = run;
    this.tell = tell;
  }

  /** Says each problem once. @param {unknown} problem */
  warn = (problem) => {
    const message = describe(problem);
    if (!this.#warned.has(message)) this.tell(`ctxkit: ${message}`, true);
    this.#warned.add(message);
  };

  /** Whatever goes wrong in `change`, the host goes on with `original`. @template T @param {T} original @param {() => Promise<T>} change */
  failOpen(original, change) {
    return change().catch((error) => (this.warn(error), original));
  }

  /** For a host that cannot wait for a promise before its first request. @param {(input: string, timeout: number) => string} runNow */
  startNow(runNow) {
    const started = Date.now();
    try {
      return this.#accept(runNow(request({ type: 'start' }, undefined, START_TIMEOUT_MS), START_TIMEOUT_MS));
    } catch (error) {
      throw this.#failure(error, Date.now() - started >= START_TIMEOUT_MS);
    }
  }

  /** For an event that holds up the agent. @param {Event} event @param {Subject} [subject] */
  async askQuickly(event, subject) {
    if (this.#isResting) throw new Error('resting after a timeout');
    return this.ask(event, subject, this.interests.timeout_ms);
  }

  /** After a hang it waits no longer than `askQuickly`, since a headless run waits for this before it exits. @param {Event} event @param {Subject} [subject] @returns {Promise<Reply>} */
  async ask(event, subject, timeout = this.#isResting ? this.interests.timeout_ms : LONG_TIMEOUT_MS) {
    const started = Date.now();
    try {
      return this.#accept(await this.run(request(event, subject, timeout), timeout), subject);
    } catch (error) {
      throw this.#failure(error, Date.now() - started >= timeout * 0.95);
    }
  }

  /** The text of one of ctxkit's tools, or an error with that text. @param {string} name @param {unknown} args @param {Subject} subject */
  async callTool(name, args, subject) {
    const { answer } = await this.ask({ type: 'tool', name, arguments: args }, subject);
    if (!answer || answer.failed) throw new Error(answer?.text ?? `ctxkit did not answer ${name}`);
    return answer.text;
  }

  /**
   * Adds the host's records to the saved conversation, and resolves to whether all are there. It never rejects.
   * After a failure, send them again ahead of newer ones: ctxkit skips those that it has.
   * @param {unknown[]} records @param {Subject} subject
   */
  async save(records, subject) {
    for (const batch of batchesOf(records)) {
      const reply = await this.askQuickly({ type: 'logged', records: batch }, subject).catch(this.warn);
      if (!reply || reply.failed.includes('conversations')) return false;
    }
    return true;
  }

  /** Tells ctxkit that a model is free for memory's questions. It never rejects, and nothing should wait for it. @param {Subject} subject @param {CallModel} callModel @param {AbortSignal} [ended] */
  async offerModel(subject, callModel, ended) {
    const reply = await this.askQuickly({ type: 'model_offer' }, subject).catch(this.warn);
    if (reply) await this.lendModel(reply, subject, callModel, ended);
  }

  /** Answers each question that `reply` and its successors have for a model. It never rejects. @param {Reply} reply @param {Subject} subject @param {CallModel} callModel @param {AbortSignal} [ended] */
  async lendModel(reply, subject, callModel, ended) {
    for (const { feature, state, need } of reply.continuations) {
      if (need.type !== 'model') continue;
      const outcome = await modelOutcome(callModel, need);
      // A call that the session's end cut short is no failure. Its turns go with the next offer.
      if (ended?.aborted) return;
      const next = await this.ask({ type: 'resume', feature, state, outcome }, subject).catch(this.warn);
      if (next) await this.lendModel(next, subject, callModel, ended);
    }
  }

  get #isResting() {
    return Date.now() < this.#restUntil;
  }

  /** @param {string} stdout @param {Subject} [subject] @returns {Reply} */
  #accept(stdout, subject) {
    const reply = JSON.parse(stdout);
    const isReply = reply?.protocol === PROTOCOL && reply.interests && LISTS.every((list) => Array.isArray(reply[list]));
    if (!isReply || (reply.answer && typeof reply.answer.text !== 'string')) throw new Error('its output is not a reply');
    this.interests = reply.interests;
    for (const notice of reply.notices) this.tell(notice, false, subject);
    reply.warnings.forEach(this.warn);
    return reply;
  }

  /** @param {unknown} error @param {boolean} hung */
  #failure(error, hung) {
    if (hung) this.#restUntil = Date.now() + REST_MS;
    return new Error(`${this.executable} failed: ${hung ? 'it timed out' : describe(error)}\nhint: ctxkit doctor`);
  }
}
