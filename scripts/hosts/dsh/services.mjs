// What only the Harness can do for ctxkit: call a model, find a session, show a request.
import { userMessage } from './history.mjs';

/** @import { Context, Header, ModelCall, Session, Subject } from './types.js' */

/** @param {Header} header @param {Session} [live] @returns {Subject} */
export const subjectOf = (header, live) => ({ id: header.id, cwd: header.cwd, subagent: header.origin === 'subagent', live });

/** @param {Session} session */
export const liveSubject = (session) => ({ ...subjectOf(session.header), live: session });

/** The model's reply, or nothing where the Harness has no such model. @param {Context} ctx @param {Session | undefined} session @param {ModelCall} call */
export async function callModel(ctx, session, call) {
  const llm = ctx.get('llm');
  const route = llm && (await findModel(llm, session?.requestHeader()?.config, call.model));
  if (!route) return undefined;
  const { reasoning } = await llm.resolveModelInfo(route.provider, route.model);
  // Thinking would use up the reply's few tokens.
  const effort = reasoning?.efforts?.some((/** @type {{ id: string }} */ { id }) => id === 'off') ? { reasoningEffort: 'off' } : {};
  const messages = [userMessage('plugin:ctxkit', call.prompt)];
  const signal = AbortSignal.timeout(call.timeout_ms);
  let text = '';
  for await (const chunk of llm.stream({ ...route, ...effort, system: call.system, messages, maxTokens: call.max_tokens, signal })) {
    if (chunk.type === 'text-delta') text += chunk.text;
    if (chunk.type === 'finish' && chunk.reason.kind !== 'stop') {
      throw new Error(signal.aborted ? 'timed out' : ((chunk.reason.failure ?? chunk.reason.error)?.message ?? chunk.reason.kind));
    }
  }
  return text;
}

/** The session's own provider is asked first. @param {any} llm @param {{ provider: string, model: string } | undefined} own @param {string | null} model */
async function findModel(llm, own, model) {
  if (model === null || model === own?.model) return own && { provider: own.provider, model: own.model };
  const providers = llm.listProviders().map((/** @type {{ id: string }} */ { id }) => id);
  for (const provider of new Set(own ? [own.provider, ...providers] : providers)) {
    /** @type {{ id: string }[]} */
    const models = await llm.listModels(provider).catch(() => []);
    if (models.some(({ id }) => id === model)) return { provider, model };
  }
  return undefined;
}

/** Looks a session up without waking it. @param {Context} ctx @param {unknown} id @returns {Promise<{ lookup: string, subject?: Subject }>} */
export async function findSession(ctx, id) {
  if (id === undefined || id === null || id === '') return { lookup: 'not_asked' };
  const live = ctx.get('sessions')?.get(id);
  if (live) return { lookup: 'found', subject: subjectOf(live.header, live) };
  const query = ctx.get('sessionQuery');
  if (!query) return { lookup: 'unavailable' };
  const [record] = await query.filterSessions([{ kind: 'id', values: [String(id)] }]);
  return record ? { lookup: 'found', subject: subjectOf(record.header) } : { lookup: 'unknown' };
}

/** The last request of each open session. @type {WeakMap<Session, object>} */
const lastRequests = new WeakMap();

/** @param {Context} ctx @param {any} request */
export function rememberRequest(ctx, { sessionId, purpose, provider, model, messages, tools }) {
  const session = sessionId && !purpose && ctx.get('sessions')?.get(sessionId);
  if (session) lastRequests.set(session, { provider, model, messages, tools });
}

/** @param {Session | undefined} session */
export function contextViews(session) {
  const header = session?.requestHeader();
  const { provider, model } = header?.config ?? {};
  const current = session && { provider, model, messages: session.deriveMessages(), tools: header?.tools };
  return { type: 'context', current, last_request: session && lastRequests.get(session) };
}
