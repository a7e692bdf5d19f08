// A DeepSeek Harness plugin that calls the five filters directly, for people who write their own hooks.
// `ctxkit install dsh` does all this and more. To use this file instead, put the filters on PATH and add this row to
// ~/.dsh/cordis.patch.yml:
//
//   - insert: [{id: own-hooks, name: /absolute/path/own-hooks.mjs}]
import { spawnSync } from 'node:child_process';

/** @import { Context } from '../scripts/hosts/dsh/types.js' */

/**
 * A filter's stdout, or `undefined` if it has nothing to say or fails. It never throws: an error in a hook costs the result.
 * @param {string[]} argv @param {string} input @param {string | undefined} cwd
 */
function filter([program, ...args], input, cwd) {
  const { status, stdout } = spawnSync(program, args, { input, cwd, encoding: 'utf8', timeout: 10_000 });
  return status === 0 ? stdout : undefined;
}

/** @param {Context} ctx */
export function apply(ctx) {
  const noisy = new WeakSet();

  // The Harness does not let a hook change a command, so a rewrite only tells that the command is a noisy one.
  ctx.on('tools/pre-execute', (call, next) => {
    if (call.name === 'bash' && filter(['rtk-rewrite'], String(call.arguments.command), undefined)) noisy.add(call.arguments);
    return next();
  });

  ctx.on('tools/post-execute', async (call, result, next) => {
    const decision = await next();
    if (!noisy.has(call.arguments) || decision.kind !== 'accept' || result.value?.kind !== 'foreground') return decision;
    const [{ command }, { exitCode }, { cwd }] = [call.arguments, result.value, call.agent.session.header];
    const shown = (decision.content ?? result.content)[0].text;
    let text = filter(['rtk-compress', `--command=${command}`, `--exit-code=${exitCode ?? 1}`], shown, cwd) ?? shown;
    if (exitCode !== 0) {
      // Keep the failure as a note, and remind the model of what is known about this command.
      filter(['vctx-page', 'write', '--tier', 'archive', `--title=Failed: ${command}`], text, cwd);
      const known = filter(['jiyi-index', 'search', '--', command], '', cwd);
      if (known) text += `\nFrom memory:\n${known}`;
    }
    return { ...decision, content: [{ type: 'text', text }] };
  });

  // Remember what the user says.
  ctx.on('session/event', (session, { type, data }) => {
    if (type !== 'user/message' || data.source?.kind !== 'user' || session.header.origin === 'subagent') return;
    const turn = JSON.stringify({ status: 'completed', messages: [{ role: 'user', content: data.content }] });
    const found = filter(['jiyi-extract', '--offline'], turn, session.header.cwd);
    if (found) filter(['jiyi-index', 'add'], found, session.header.cwd);
  });
}
