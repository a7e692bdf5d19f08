// What ctxkit needs to know or have done in pi, beside its events.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { smallModelAmong } from '../shared/models.mjs';

/** @import { CallModel } from '../shared/types.js' */

/** pi does not say which extensions handle an event, so any other extension counts as one that may hide text. @param {string} cwd */
export function hasOtherExtensions(cwd) {
  if (process.argv.some((word) => word === '-e' || word.startsWith('--extension'))) return true;
  const own = process.env.PI_CODING_AGENT_DIR?.replace(/^~/, homedir()) || join(homedir(), '.pi', 'agent');
  return [own, join(cwd, '.pi')].some(namesOtherExtensions);
}

/** @param {string} folder */
function namesOtherExtensions(folder) {
  const extensions = join(folder, 'extensions');
  if (existsSync(extensions) && readdirSync(extensions).some((name) => name !== 'ctxkit' && !name.startsWith('.'))) return true;
  const settings = join(folder, 'settings.json');
  return existsSync(settings) && /"(extensions|packages)"\s*:\s*\[\s*[^\s\]]/.test(readFileSync(settings, 'utf8'));
}

/**
 * Calls a small model of the session's provider, until `ended` aborts.
 * @param {any} ctx @param {AbortSignal} ended @param {() => Promise<any>} importLibrary @returns {CallModel}
 */
export function modelCaller({ modelRegistry: registry, model: own }, ended, importLibrary) {
  return async ({ system, prompt, max_tokens, timeout_ms }) => {
    if (!own) return undefined;
    /** @type {{ id: string, provider: string }[]} */
    const models = registry.getAvailable().filter((/** @type {any} */ model) => model.provider === own.provider);
    const model = registry.find(own.provider, smallModelAmong(models.map(({ id }) => id), own.id)) ?? own;
    const context = { systemPrompt: system, messages: [{ role: 'user', content: prompt, timestamp: Date.now() }] };
    const options = { maxTokens: max_tokens, signal: AbortSignal.any([ended, AbortSignal.timeout(timeout_ms)]) };
    let reply;
    if (registry.complete) {
      reply = await registry.complete(model, context, options);
    } else {
      const { apiKey, headers } = await registry.getApiKeyAndHeaders(model);
      reply = await (await importLibrary()).complete(model, context, { ...options, apiKey, headers });
    }
    if (reply.stopReason !== 'stop') throw new Error(reply.errorMessage ?? `the reply of ${model.id} ended with "${reply.stopReason}"`);
    return textOf(reply);
  };
}

/** @param {{ content?: any }} message @returns {string} */
export const textOf = ({ content }) => content.map((/** @type {{ text?: string }} */ block) => block.text ?? '').join('');
