// The official TypeScript client, connected to `ctxkit mcp`.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { BIN_DIR } from '../../dsh/rig/harness.mjs';

/** A server of the user's own. */
export const LEDGER_SERVER = { command: process.execPath, args: [fileURLToPath(new URL('ledger-server.mjs', import.meta.url))] };

/** @param {import('../../dsh/rig/harness.mjs').Harness} place @param {string[]} args */
export const server = (place, args = []) => ({
  command: join(BIN_DIR, 'ctxkit'),
  args: ['mcp', ...args],
  env: { HOME: place.root, CTXKIT_HOME: place.home, GIT_CEILING_DIRECTORIES: place.root },
});

/** @param {{ after(cleanUp: () => Promise<void>): void }} test @param {Parameters<typeof server>[0]} place @param {string[]} [args] */
export async function connect(test, place, args) {
  const client = new Client({ name: 'tests', version: '0' });
  test.after(() => client.close());
  await client.connect(new StdioClientTransport({ ...server(place, args), cwd: place.project, stderr: 'ignore' }));
  /** Resolves to the result's text, or throws it. @param {string} name @param {Record<string, unknown>} [input] */
  const call = async (name, input) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    const [{ text }] = /** @type {{ text: string }[]} */ (content);
    if (isError) throw new Error(text);
    return text;
  };
  return { client, call };
}
