// The real Claude Code and Codex, with a scripted model, no telemetry, no updates and a home of their own.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { BIN_DIR, Harness } from '../../dsh/rig/harness.mjs';
import { removeScratch } from '../../dsh/rig/scratch.mjs';
import { Model } from './model.mjs';

/** @import { Scripted } from './model.mjs' */
/** @typedef {{ replies?: Scripted[], resume?: boolean, args?: string[], env?: Record<string, string> }} Turn */
/** How a client is started so that it talks to a scripted model. @typedef {{ words: string[], env: Record<string, string> }} Command */

const CLIENTS = fileURLToPath(new URL('../node_modules/.bin', import.meta.url));
export const TURN_TIMEOUT_MS = 300_000;
const CLAUDE_OFFLINE = { DISABLE_TELEMETRY: '1', DISABLE_AUTOUPDATER: '1', CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' };
const CODEX_OFFLINE = `
check_for_update_on_startup = false
web_search = "disabled"
analytics.enabled = false
feedback.enabled = false
features = { plugins = false, remote_plugin = false, apps = false, daemon_auto_start = false, daemon_updates = false }
model_provider = "scripted"
model_providers.scripted = { name = "scripted", base_url = "http://127.0.0.1/v1", wire_api = "responses" }
`;

/** @param {string} command */
export const bash = (command) => ({ tool: 'Bash', input: { command } });
/** A direct call of Codex's shell. @param {string} cmd */
export const exec = (cmd, more = {}) => ({ tool: 'exec_command', input: { cmd, ...more } });
/** The same from a script, as models in code mode make it. @param {string} cmd */
export const scripted = (cmd) => ({ script: `text(await tools.exec_command(${JSON.stringify({ cmd })}))` });

/** Arguments that run Claude Code's commands in its sandbox, which needs bubblewrap and socat. */
export const CLAUDE_SANDBOX = ['--settings', JSON.stringify({ sandbox: { enabled: true, failIfUnavailable: true } })];

/** How much larger one request is than another. @param {{ text: string }} larger @param {{ text: string }} smaller */
export const addedBytes = (larger, smaller) => Buffer.byteLength(larger.text) - Buffer.byteLength(smaller.text);

/** Folders for one test, laid out as the Harness's rig has them. @param {{ after(cleanUp: () => Promise<void>): void }} test */
export function place(test, files = {}) {
  const place = new Harness();
  test.after(() => removeScratch(place.root));
  mkdirSync(place.project);
  for (const [path, text] of Object.entries(files)) place.write(path, text);
  return place;
}

export class Agent {
  /** For each model from now on. @type {ConstructorParameters<typeof Model>[1]} */
  modelOptions = {};

  /** @param {Harness} place @param {string} name */
  constructor(place, name) {
    this.place = place;
    this.name = name;
    const PATH = [BIN_DIR, dirname(process.execPath), place.env.PATH].join(delimiter);
    /** @type {Record<string, string>} */
    this.env = { HOME: place.root, CTXKIT_HOME: place.home, GIT_CEILING_DIRECTORIES: place.root, SHELL: '/bin/bash', PATH };
  }

  /** @param {string[]} args @param {Record<string, string>} [env] */
  launch(args, env) {
    return this.start({ words: [join(CLIENTS, this.name)], env: {} }, args, env);
  }

  /** @param {Command} command @param {string[]} args @param {Record<string, string>} [env] */
  start({ words: [program, ...words], env: own }, args, env) {
    return spawn(program, [...words, ...args], { cwd: this.place.project, env: { ...this.env, ...own, ...env }, timeout: TURN_TIMEOUT_MS });
  }

  /** @param {Scripted[]} replies @param {(url: string) => ReturnType<Agent['launch']>} launch */
  async converse(replies, launch, { keepsStdin = false } = {}) {
    const model = new Model(replies, this.modelOptions);
    const child = launch(await model.listen());
    if (!keepsStdin) child.stdin.end();
    let stdout = '';
    child.stdout.setEncoding('utf8').on('data', (more) => (stdout += more));
    const [stderr, [code]] = await Promise.all([text(child.stderr), once(child, 'close')]);
    model.close();
    assert.ok(code === 0 || (child.killed && model.steps.length > 0 && keepsStdin), stdout + stderr);
    const { steps, sides, summaries, refusals } = model;
    return { stdout, stderr, steps, sides, summaries, refusals, last: steps[steps.length - 1] };
  }
}

export class Claude extends Agent {
  /**
   * @param {Harness} place
   * @param {{ allow?: string[], ask?: string[], deny?: string[], hooks?: object, hasMod?: boolean, install?: string[], model?: string, window?: number }} options
   */
  constructor(place, { allow = ['Bash', 'Write', 'mcp__ctxkit'], ask = [], deny = [], hooks, hasMod = true, install = [], model, window } = {}) {
    super(place, 'claude');
    if (model) this.env.ANTHROPIC_MODEL = model;
    if (window) this.env.CLAUDE_CODE_AUTO_COMPACT_WINDOW = String(window);
    place.write('../.claude/settings.json', JSON.stringify({ permissions: { defaultMode: 'default', allow, ask, deny }, hooks }));
    place.run(['ctxkit', 'install', 'claude', ...install]);
    if (!hasMod) rmSync(join(place.root, '.claude/skills/ctxkit'), { recursive: true });
  }

  shell = bash;
  /** @param {string} path */
  read = (path) => ({ tool: 'Read', input: { file_path: join(this.place.project, path) } });
  /** @param {string} path @param {string} content */
  write = (path, content) => ({ tool: 'Write', input: { file_path: join(this.place.project, path), content } });

  /** A turn as the editor's extension makes it, with a person behind it. @param {string} prompt @param {Turn} turn */
  typedTurn(prompt, turn = {}) {
    return this.turn(prompt, { ...turn, env: { CLAUDE_CODE_ENTRYPOINT: 'claude-vscode', ANTHROPIC_AUTH_TOKEN: 'scripted' } });
  }

  /** One headless process. @param {string} prompt @param {Turn} turn */
  turn(prompt, { replies = [], resume = false, args = [], env } = {}) {
    const all = ['--print', prompt, ...(resume ? ['--continue'] : []), ...args];
    return this.converse(replies, (url) => this.start(this.commandFor(url), all, env));
  }

  /** @param {string} url @returns {Command} */
  commandFor(url) {
    return { words: [join(CLIENTS, 'claude')], env: { ...CLAUDE_OFFLINE, ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: 'scripted' } };
  }
}

export class Codex extends Agent {
  /** `gpt-5.5` calls tools directly. @param {Harness} place @param {{ model?: string, config?: string, install?: string[] }} options */
  constructor(place, { model = 'gpt-5.5', config = '', install = [] } = {}) {
    super(place, 'codex');
    this.config = place.write('../.codex/config.toml', `model = "${model}"${CODEX_OFFLINE}${config}\n`);
    // Codex runs login shells, whose PATH the system's profile may reset.
    place.write('../.bash_profile', `PATH='${this.env.PATH}'\n`);
    place.run(['ctxkit', 'install', 'codex', ...install]);
  }

  /** Records trust in each hook that Codex lists, as a user does in /hooks. */
  async trust() {
    const { server, send } = this.#serve([]);
    send({ id: 2, method: 'hooks/list', params: { cwds: [this.place.project] } });
    for await (const line of createInterface(server.stdout)) {
      const { id, result } = JSON.parse(line);
      if (id !== 2) continue;
      for (const { key, currentHash } of result.data[0].hooks) {
        appendFileSync(this.config, `[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`);
      }
      server.stdin.end();
    }
    return this;
  }

  /** A turn as the terminal and the editors make it, through Codex's server. @param {string} prompt */
  typedTurn(prompt) {
    const launch = (/** @type {string} */ url) => {
      const { server, send } = this.#serve(['--config', `model_providers.scripted.base_url="${url}/v1"`]);
      send({ id: 2, method: 'thread/start', params: { cwd: this.place.project } });
      createInterface(server.stdout).on('line', (line) => {
        const { id, method, result } = JSON.parse(line);
        if (id === 2) send({ id: 3, method: 'turn/start', params: { threadId: result.thread.id, input: [{ type: 'text', text: prompt }] } });
        if (method === 'turn/completed') server.stdin.end();
      });
      return server;
    };
    return this.converse([], launch, { keepsStdin: true });
  }

  /** @param {string} url @returns {Command} */
  commandFor(url) {
    return { words: [join(CLIENTS, 'codex'), '--config', `model_providers.scripted.base_url="${url}/v1"`], env: {} };
  }

  /** @param {string[]} options */
  #serve(options) {
    const server = this.launch(['app-server', ...options]);
    const send = (/** @type {object} */ message) => server.stdin.write(`${JSON.stringify(message)}\n`);
    send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'tests', version: '0' } } });
    send({ method: 'initialized' });
    return { server, send };
  }

  /** One headless process. @param {string} prompt @param {Turn} turn */
  turn(prompt, { replies = [], resume = false, args = [], env } = {}) {
    return this.converse(replies, (url) => {
      const options = ['--skip-git-repo-check', '--config', `model_providers.scripted.base_url="${url}/v1"`, ...args];
      return this.launch(['exec', ...options, ...(resume ? ['resume', '--last'] : []), prompt], env);
    });
  }
}
