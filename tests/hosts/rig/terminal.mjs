// A command in a real terminal, which tmux provides, with a client on PATH that talks to a scripted model.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { delimiter, dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { TURN_TIMEOUT_MS } from './agents.mjs';
import { Model } from './model.mjs';

/** @import { Agent, Command } from './agents.mjs' */

const quoted = (/** @type {string} */ word) => `'${word.replaceAll("'", "'\\''")}'`;

export class Terminal {
  model = new Model([]);
  #socket = `ctxkit-${randomUUID()}`;

  /**
   * Runs `argv` in the user's home, which is not the project's folder.
   * @param {{ after(cleanUp: () => unknown): void }} test @param {Agent & { commandFor(url: string): Command }} agent @param {string[]} argv
   */
  static async start(test, agent, argv) {
    const terminal = new Terminal();
    const { words, env } = agent.commandFor(await terminal.model.listen());
    const client = agent.place.write(`../clients/${agent.name}`, `#!/bin/sh\nexec ${words.map(quoted).join(' ')} "$@"\n`);
    const all = { ...agent.env, ...env, PATH: dirname(client) + delimiter + agent.env.PATH, LANG: 'C.UTF-8', TERM: 'xterm-256color' };
    const variables = Object.entries(all).map(([name, value]) => `${name}=${value}`);
    const window = ['new-session', '-d', '-x', '160', '-y', '50', '-c', agent.place.root, 'env', '-i', ...variables, ...argv];
    terminal.#tmux(...window, ';', 'set-option', 'remain-on-exit', 'on');
    test.after(() => terminal.close());
    return terminal;
  }

  screen() {
    return this.#tmux('capture-pane', '-p', '-J');
  }

  /** Types a prompt and sends it. @param {string} prompt */
  async say(prompt) {
    this.#tmux('send-keys', '-l', prompt);
    await this.until(() => this.screen().includes(prompt));
    // A client takes an Enter that comes with the text, or before it is ready, for a part of a paste.
    await this.until(() => this.model.steps.length > 0 || void this.#tmux('send-keys', 'Enter'));
  }

  /** @param {() => unknown} condition */
  async until(condition) {
    const deadline = Date.now() + TURN_TIMEOUT_MS / 3;
    while (!condition()) {
      if (Date.now() > deadline || !this.#processId()) throw new Error(`${condition} never held:\n${this.screen()}`);
      await sleep(500);
    }
  }

  /** Ends the client, whose folders can then be removed. */
  close() {
    this.model.close();
    if (!this.#socket) return;
    const group = this.#processId();
    if (group) process.kill(-group, 'SIGKILL');
    this.#tmux('kill-server');
    this.#socket = '';
  }

  /** 0 once the command has ended. */
  #processId() {
    return Number(this.#tmux('display-message', '-p', '#{?pane_dead,0,#{pane_pid}}'));
  }

  /** @param {string[]} args */
  #tmux(...args) {
    return execFileSync('tmux', ['-u', '-f', '/dev/null', '-L', this.#socket, ...args], { encoding: 'utf8' });
  }
}
