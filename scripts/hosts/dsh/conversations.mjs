// Saving each session's conversation, and putting its brief in the place of a summary.
import { textBlock } from './history.mjs';
import { liveSubject } from './services.mjs';
import { compactionEngine } from './window.mjs';

/** @import { Client } from '../shared/client.mjs' */
/** @import { Agent, Context, Session, SessionEvent } from './types.js' */

const SUMMARY = 'compaction/summary';

/** @param {SessionEvent} event */
const isWorthSaving = ({ type, surfaceOp }) => type === SUMMARY || type === 'session/title' || (Boolean(surfaceOp) && type !== 'system/message');

export class Conversations {
  /** The header and the events that ctxkit has yet to save, oldest first. @type {WeakMap<Session, Set<{ type: string }>>} */
  #unsaved = new WeakMap();

  /** @param {Context} ctx @param {Client} client */
  constructor(ctx, client) {
    this.ctx = ctx;
    this.client = client;
  }

  /** Notes an event for the next save. @param {Session} session @param {SessionEvent} event */
  add(session, event) {
    if (session.header.origin === 'subagent') return;
    if (!this.#unsaved.has(session)) {
      // An earlier process may have ended before it could save.
      const all = Array.from({ length: session.seq }, (_, seq) => session.eventAt(seq));
      this.#unsaved.set(session, new Set([{ ...session.header, type: 'session' }, ...all.slice(0, event.seq).filter(isWorthSaving)]));
    }
    if (isWorthSaving(event)) this.#unsaved.get(session)?.add(event);
  }

  /** @param {Session} session */
  hasUnsavedSummary(session) {
    return [...(this.#unsaved.get(session) ?? [])].some(({ type }) => type === SUMMARY);
  }

  /** Resolves to whether the whole conversation is saved. @param {Session} session */
  async save(session) {
    const unsaved = this.#unsaved.get(session);
    if (!unsaved) return false;
    const events = [...unsaved];
    if (!(await this.client.save(events, liveSubject(session)))) return false;
    for (const event of events) unsaved.delete(event);
    return true;
  }

  /** Resolves to whether the history has given way to the brief. @param {Agent} agent @param {object} situation @param {AbortSignal} signal */
  async compactWithBrief(agent, situation, signal) {
    const { session } = agent;
    const engine = compactionEngine(this.ctx, agent);
    if (!engine?.config?.auto || !(await this.save(session))) return false;
    const live = session.surface.nodes.map((seq) => session.eventAt(seq));
    if (live[0]?.type === 'system/message') live.shift();
    // An event that replaced another counts here as a message like any other.
    const messages = live.map((event) => ({ ...event, surfaceOp: 'append' }));
    const { brief } = await this.client.ask({ type: 'compacting', messages, situation }, liveSubject(session));
    if (!brief) return false;
    // The engine leaves `summarize` to subclasses, and does all the bookkeeping around it.
    const summarize = async () => ({ summary: [textBlock(brief.text)], provider: 'ctxkit', model: 'brief' });
    await Object.create(engine, { summarize: { value: summarize } }).compactRegion(live[0].seq, live[brief.keep_from - 1].seq, agent, signal);
    return true;
  }
}
