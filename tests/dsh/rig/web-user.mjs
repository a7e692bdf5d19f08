// Does what a person does in the Harness's window, which no test can click in: opens a session and sends a prompt.
import { randomUUID } from 'node:crypto';

export const inject = ['connection', 'agents', 'agentPresets', 'agentDefaultModel'];

/** @param {any} ctx */
export function apply(ctx) {
  /** @param {string} sessionId */
  async function open(sessionId) {
    const { id: agentPreset } = await ctx.agentPresets.resolve();
    const { provider, model } = ctx.agentDefaultModel.currentSelection();
    const setup = async (/** @type {unknown} */ scope) => void (await ctx.agentPresets.mount(scope, agentPreset));
    return (await ctx.agents.create({ sessionId, agentOptions: { provider, model }, meta: { cwd: process.cwd(), agentPreset }, setup })).agent;
  }

  /** @param {Request} request */
  async function say(request) {
    const { sessionId, text } = await request.json();
    const agent = ctx.agents.get(sessionId) ?? (await open(sessionId));
    agent.followup({ id: randomUUID(), role: 'user', source: { kind: 'user' }, content: [{ type: 'text', text }] });
    await agent.whenIdle();
    return Response.json({ ok: true });
  }

  const fetch = (/** @type {Request} */ request) => say(request).catch((error) => Response.json({ ok: false, error: error.stack }));
  ctx.connection.fetch.register({ path: '/api/say', methods: ['POST'], requestBody: 'buffered', fetch });
}
