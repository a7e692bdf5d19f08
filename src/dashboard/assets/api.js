// Calls to the JSON API beside the page.
import { words } from './language.js';

const TIMEOUT_MS = 8000;

/** @typedef {{ input?: object, session?: string, workspace?: string, sessionId?: string }} Fields */

/** The session that a host opened the page for. */
export const hostSession = new URLSearchParams(location.search).get('sessionId') || undefined;

/** @param {string} action @param {Fields} [fields] */
export function read(action, { input = {}, ...names } = {}) {
  const fields = Object.entries({ action, input: JSON.stringify(input), ...names });
  return send(`api?${new URLSearchParams(fields.filter(([, value]) => value !== undefined))}`, {}, TIMEOUT_MS);
}

/** @param {string} action @param {Fields} [fields] */
export function write(action, fields = {}, timeoutMs = TIMEOUT_MS) {
  const body = JSON.stringify({ action, ...fields });
  return send('api', { method: 'POST', headers: { 'content-type': 'application/json' }, body }, timeoutMs);
}

/** Resolves to the result, or fails with a message for the user. @param {string} url @param {RequestInit} request @param {number} timeoutMs @returns {Promise<any>} */
async function send(url, request, timeoutMs) {
  const timeout = new AbortController();
  const timer = setTimeout(() => timeout.abort(), timeoutMs);
  let response, reply;
  try {
    response = await fetch(url, { ...request, signal: timeout.signal });
    reply = await response.json();
  } catch {
    if (timeout.signal.aborted) throw new Error(words.common.timedOut(timeoutMs / 1000));
    throw new Error(response ? words.common.refused(response.status) : words.common.unreachable);
  } finally {
    clearTimeout(timer);
  }
  if (!reply.ok) throw new Error(reply.error);
  return 'result' in reply ? reply.result : reply;
}
