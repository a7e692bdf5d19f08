// Does what only a person at the Harness can: run a slash command, and cancel a turn.

export const inject = ['tools', 'commands'];

/** @param {any} ctx */
export function apply(ctx) {
  ctx.tools.register({
    name: 'slash',
    description: 'Run a slash command.',
    parameters: { type: 'object', properties: { line: { type: 'string' } } },
    output: { schema: { type: 'string' }, render: (/** @type {unknown} */ _, /** @type {string} */ text) => [{ type: 'text', text }] },
    async execute(/** @type {{ line: string }} */ { line }, /** @type {any} */ { agent, signal }) {
      const { result } = await ctx.commands.execute(agent, line, [], signal);
      if (result.kind === 'error') throw new Error(result.text);
      return result.text;
    },
  });
  ctx.tools.register({
    name: 'cancel',
    description: 'Cancel the turn.',
    parameters: { type: 'object', properties: {} },
    output: { schema: { type: 'string' }, render: () => [] },
    execute: async (/** @type {unknown} */ _, /** @type {any} */ { agent }) => (agent.cancel({ kind: 'user' }), ''),
  });
}
