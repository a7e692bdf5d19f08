// How full a session's context is, and where the Harness would compact it.

/** @import { Agent, Context, ModelRoute, Session } from './types.js' */

const MIN_CHARS_PER_TOKEN = 3;
/** The Harness's own count walks the whole history, so it is asked for only past this share of the limit. */
const NEAR_LIMIT = 0.5;

/** The next request's model and sizes, each where the Harness tells it. @param {Context} ctx @param {Agent} agent */
export async function measureWindow(ctx, agent) {
  const route = agent.session.requestHeader()?.config;
  const limit_tokens = route && (await compactionLimit(ctx, agent, route).catch(() => undefined));
  const rough = roughTokens(agent.session);
  const isFarBelow = rough !== undefined && rough < NEAR_LIMIT * (limit_tokens ?? Infinity);
  /** @type {number | undefined} */
  const used_tokens = isFarBelow ? rough : route && ctx.get('tokenMeter')?.measure(agent.session).totalTokens;
  return { model: route?.model, used_tokens, limit_tokens };
}

/** In the Harness's window, each agent has an engine of its own. @param {Context} ctx @param {Agent} agent */
export const compactionEngine = (ctx, agent) => ctx.get('agentPresets')?.serviceFor(agent, 'compaction') ?? ctx.get('compaction');

/** The last reply's usage and what has come since, unless something was replaced meanwhile. @param {Session} session */
function roughTokens(session) {
  const { nodes } = session.surface;
  const at = nodes.findLastIndex((id) => session.eventAt(id).type === 'assistant/message');
  const usage = at < 0 ? undefined : session.eventAt(nodes[at]).data.usage;
  // A replacement has a higher number than the messages that follow it.
  if (!usage?.totalTokens || nodes.some((id, index) => index < at && id > nodes[at])) return undefined;
  const since = nodes.slice(at + 1).map((id) => session.deriveEventMessage(session.eventAt(id))?.content);
  return usage.totalTokens + Math.ceil(JSON.stringify(since).length / MIN_CHARS_PER_TOKEN);
}

/** The Harness offers no event before it compacts, so this follows the rule of its engine. @param {Context} ctx @param {Agent} agent @param {ModelRoute} route */
async function compactionLimit(ctx, agent, { provider, model, maxTokens }) {
  const config = compactionEngine(ctx, agent)?.config;
  if (!config?.auto) return undefined;
  const own = config.modelPolicies?.find((/** @type {ModelRoute} */ policy) => policy.provider === provider && policy.model === model);
  const { context, defaultMaxTokens } = await ctx.get('llm').resolveModelInfo(provider, model);
  const reserved = (maxTokens ?? defaultMaxTokens ?? 0) + (own?.headroomTokens ?? config.headroomTokens ?? 0);
  const limit = Math.floor(Math.min(context.contextWindow * (own?.thresholdRatio ?? config.thresholdRatio), context.contextWindow - reserved));
  return limit > 0 ? limit : undefined;
}
