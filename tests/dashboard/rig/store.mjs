// A home of ctxkit's own, filled by the real commands, and `ctxkit dashboard` serving it.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { BIN_DIR } from '../../dsh/rig/harness.mjs';
import { makeScratch, removeScratch } from '../../dsh/rig/scratch.mjs';

export class Store {
  /** @type {import('node:child_process').ChildProcess | undefined} */
  server;

  /** @param {{ after(cleanUp: () => unknown): void }} test */
  constructor(test) {
    this.root = makeScratch('dashboard-');
    this.home = join(this.root, 'home');
    /** @type {string} */
    this.project = join(this.root, 'shop');
    /** @type {Record<string, string>} */
    this.env = { PATH: BIN_DIR + delimiter + process.env.PATH, HOME: this.root, CTXKIT_HOME: this.home };
    mkdirSync(this.project);
    this.run(['git', 'init']);
    test.after(async () => (await this.stop(), removeScratch(this.root)));
  }

  /** Returns the stdout, or throws. @param {string[]} argv */
  run([program, ...args], input = '', cwd = this.project) {
    return execFileSync(program, args, { cwd, env: this.env, input, encoding: 'utf8', stdio: 'pipe', maxBuffer: 1 << 28 });
  }

  /** As an agent's shell runs it, which is when the statistics count it. @param {string[]} argv */
  runAsAgent(argv, input = '') {
    return this.run(['env', 'CLAUDECODE=1', ...argv], input);
  }

  /** Runs operations in one `vctx-page`, and returns their results. @param {string} session @param {[string, object?][]} operations */
  pages(session, ...operations) {
    const lines = operations.map(([operation, input = {}]) => `${JSON.stringify({ operation, input })}\n`);
    return this.run(['vctx-page', '--session', session], lines.join('')).trim().split('\n').map((line) => JSON.parse(line).result);
  }

  /** One event, as the Harness's hook script sends it. @param {string} session @param {string} type @param {object} fields */
  hook(session, type, fields) {
    const request = { protocol: 2, timeout_ms: 60_000, session: { id: session, cwd: this.project, subagent: false }, event: { [type]: fields } };
    return JSON.parse(this.run(['ctxkit', 'hook', 'dsh'], JSON.stringify(request)));
  }

  /** A clone of `origin` in a folder of its own, which is returned. @param {string} origin */
  clone(origin) {
    const folder = mkdtempSync(join(this.root, 'clone-'));
    this.run(['git', 'init'], '', folder);
    this.run(['git', 'remote', 'add', 'origin', origin], '', folder);
    return folder;
  }

  /** @param {string} text */
  configure(text) {
    mkdirSync(this.home, { recursive: true });
    writeFileSync(join(this.home, 'config.toml'), text);
  }

  /** Resolves to the address. @returns {Promise<string>} */
  async serve(cwd = this.project, port = '0') {
    const server = spawn('ctxkit', ['dashboard', '--port', port], { cwd, env: this.env, stdio: ['ignore', 'pipe', 'ignore'] });
    this.server = server;
    for await (const line of createInterface(server.stdout)) return line;
    throw new Error('ctxkit dashboard printed no address');
  }

  async stop() {
    if (this.server?.kill('SIGKILL')) await once(this.server, 'exit');
    this.server = undefined;
  }
}
