// Calls to the JSON API beside the page.
import { words } from './language.js';

/** @import { Fields } from './types.js' */

const TIMEOUT_MS = 8000;

/** Its message is for the user. */
export class ApiError extends Error {
  /** @param {string} message @param {number} [status] Absent if no answer came. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** The last write, if it failed. Sent again it has the same id, so the server skips it if it did land. @type {{ body: string, id: string } | undefined} */
let unconfirmed;

/** @param {string} action @param {Fields} fields */
export function readAddress(action, { input = {}, ...names }) {
  const fields = Object.entries({ action, input: JSON.stringify(input), ...names }).filter(([, value]) => value);
  return `api?${new URLSearchParams(fields.map(([name, value]) => [name, String(value)]))}`;
}

/** @param {string} url @returns {Promise<{ result: any, masked?: boolean }>} */
export const read = (url) => send(url, {}, TIMEOUT_MS);

/** @param {string} action @param {Fields} fields @returns {Promise<{ result?: any, repeated?: boolean }>} */
export async function write(action, fields, timeoutMs = TIMEOUT_MS) {
  const body = JSON.stringify({ action, ...fields });
  const id = unconfirmed?.body === body ? unconfirmed.id : crypto.getRandomValues(new Uint32Array(4)).join('-');
  unconfirmed = undefined;
  const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ action, ...fields, request_id: id }) };
  try {
    return await send('api', request, timeoutMs);
  } catch (error) {
    unconfirmed = { body, id };
    throw error;
  }
}

/** @param {string} url @param {RequestInit} request @param {number} timeoutMs */
async function send(url, request, timeoutMs) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  let response, reply;
  try {
    response = await fetch(url, { ...request, signal: timeout.signal });
    reply = await response.json();
  } catch {
    if (timeout.signal.aborted) throw new ApiError(words.common.timedOut(timeoutMs / 1000));
    throw new ApiError(response ? words.common.refused(response.status) : words.common.unreachable);
  } finally {
    clearTimeout(timer);
  }
  if (!reply.ok) throw new ApiError(reply.code === 'old_address' ? words.common.oldAddress : reply.error, response.status);
  return reply;
}
