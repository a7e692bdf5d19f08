// Sends an event and follows the reply's continuations, in the foreground or the background.
import { setTimeout as sleep } from 'node:timers/promises';
import { modelOutcome } from '../shared/client.mjs';
import { replace, textAt } from './history.mjs';
import { callModel, contextViews } from './services.mjs';

/** @import { Client } from '../shared/client.mjs' */
/** @import { Answer, Context, Continuation, Event, Reply, Session, Subject } from './types.js' */

export class Bridge {
  /** @type {Set<Promise<unknown>>} */
  #background = new Set();

  /** @param {Context} ctx @param {Client} client */
  constructor(ctx, client) {
    this.ctx = ctx;
    this.client = client;
  }

  /** For a tool, command or route: continuations are waited for until one answers. @param {Event} event @param {Subject} [subject] @returns {Promise<Answer>} */
  async answer(event, subject) {
    let reply = await this.client.ask(event, subject);
    while (!reply.answer) {
      const next = reply.continuations.shift();
      if (!next) throw new Error(`ctxkit did not answer this ${event.type}`);
      this.follow(reply, subject);
      reply = await this.client.ask(await this.#resumption(next, subject), subject);
    }
    this.follow(reply, subject);
    return reply.answer;
  }

  /** Applies a step's replacements, which the Harness takes only before a request. @param {Reply} reply @param {Subject & { live: Session }} subject */
  async applyStep(reply, subject) {
    for (const replacement of reply.replace) replace(this.ctx, subject.live, replacement);
    for (const next of reply.continuations) {
      if (next.need.type !== 'results') this.#continueLater(next, subject);
      else await this.applyStep(await this.client.askQuickly(await this.#resumption(next, subject), subject), subject);
    }
  }

  /** Sends an event that nothing waits for. @param {Event | Promise<Event>} event @param {Subject} [subject] */
  notify(event, subject) {
    this.inBackground(Promise.resolve(event).then(async (ready) => this.follow(await this.client.ask(ready, subject), subject)));
  }

  /** Counts `work` among what a headless run waits for before it exits. @param {Promise<unknown>} work */
  inBackground(work) {
    const watched = work.catch(this.client.warn).finally(() => this.#background.delete(watched));
    this.#background.add(watched);
  }

  /** @param {Reply} reply @param {Subject} [subject] */
  follow(reply, subject) {
    for (const next of reply.continuations) this.#continueLater(next, subject);
  }

  /** Resolves once no background work is running. Work that is only scheduled does not count. */
  async idle() {
    while (this.#background.size) await Promise.all(this.#background);
  }

  /** @param {Continuation} next @param {Subject} [subject] */
  #continueLater(next, subject) {
    const run = () => this.notify(this.#resumption(next, subject), subject);
    if (next.need.type === 'time' && next.need.delay_ms > 0) sleep(next.need.delay_ms, null, { ref: false }).then(run).catch(this.client.warn);
    else run();
  }

  /** @param {Continuation} next @param {Subject} [subject] @returns {Promise<Event>} */
  async #resumption({ feature, state, need }, subject) {
    const session = subject?.live;
    let outcome = /** @type {object} */ ({ type: 'time' });
    if (need.type === 'model') outcome = await modelOutcome((call) => callModel(this.ctx, session, call), need);
    if (need.type === 'context') outcome = contextViews(session);
    if (need.type === 'results' && session) outcome = { type: 'results', texts: need.ids.map((id) => textAt(session, id)) };
    return { type: 'resume', feature, state, outcome };
  }
}
