// Running ctxkit from a host that has Node's API.
import { execFile, execFileSync } from 'node:child_process';
import { delimiter } from 'node:path';
import { Client } from './client.mjs';

/** @import { Installed, Tell } from './types.js' */

/** @param {number} timeout */
const limits = (timeout) => /** @type {const} */ ({ timeout, killSignal: 'SIGKILL', encoding: 'utf8', maxBuffer: 1 << 28, windowsHide: true });

/** `declared` is the reply to the start. It is absent, after a warning, where ctxkit does not start. @param {string} host @param {Installed} installed @param {Tell} tell */
export function connect(host, installed, tell) {
  shareWithShell(installed);
  const { executable } = installed;
  const client = new Client(
    executable,
    (input, timeout) =>
      new Promise((resolve, reject) => {
        const child = execFile(executable, ['hook', host], limits(timeout), (error, text) => (error ? reject(error) : resolve(text)));
        // A child that dies early closes the pipe; its exit is what gets reported.
        child.stdin?.on('error', () => {}).end(input);
      }),
    tell,
  );
  try {
    // Blocks, because tools must be declared before the first request.
    const declared = client.startNow((input, timeout) => execFileSync(executable, ['hook', host], { ...limits(timeout), env: process.env, input, stdio: 'pipe' }));
    return { client, declared };
  } catch (error) {
    client.warn(error);
    return { client, declared: undefined };
  }
}

/** The model's shell inherits this, so a marker's command finds its program and the hook's store. @param {Installed} installed */
function shareWithShell({ commands, home }) {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  if (!folders.includes(commands)) process.env.PATH = [...folders, commands].join(delimiter);
  process.env.CTXKIT_HOME ||= home;
}
