// Waiting for the API: parts that load and refresh, actions, and a retry for whatever fails.
import { div, fill, h, span } from './dom.js';
import { words } from './language.js';

/** @import { Child } from './types.js' */

const NOTICE_MS = 4000;
const notices = /** @type {HTMLElement} */ (document.getElementById('notices'));
const refreshes = new EventTarget();

/** Reloads every part that is showing. */
export const refreshAll = () => refreshes.dispatchEvent(new Event('refresh'));

/** @param {unknown} error @param {() => unknown} retry @param {Child} [more] */
function problem(error, retry, more) {
  const message = error instanceof Error ? error.message : String(error);
  const button = h('button', { type: 'button', 'data-key': 'retry', onclick: retry }, words.common.retry);
  return h('div', { class: 'problem', role: 'alert' }, span('grow', message), button, more);
}

/** One cause, such as a stopped server, fails every part. It is shown once. */
function hideRepeatedProblems() {
  const problems = [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('main .problem'))];
  for (const each of problems) each.hidden = problems.find((other) => other.textContent === each.textContent) !== each;
}

/**
 * A part of the page that is drawn from a reply, and drawn again only when that changes.
 * After a failure the last good drawing stays, under the error.
 * @template Data
 * @param {AbortSignal} signal
 * @param {() => Promise<Data>} load
 * @param {(data: Data) => Child} draw
 * @param {number} [everyMs]
 */
export function watch(signal, load, draw, everyMs = 0) {
  const [trouble, content] = [div('contents'), div('contents', div('empty loading', words.common.loading))];
  let [drawn, failure, latest, timer] = ['', '', 0, 0];

  async function reload() {
    const number = ++latest;
    clearTimeout(timer);
    const outcome = await load().then((data) => ({ data }), (error) => ({ error }));
    if (signal.aborted || number !== latest) return;
    if ('error' in outcome) showFailure(outcome.error);
    else show(outcome.data);
    hideRepeatedProblems();
    schedule();
  }

  function schedule() {
    if (everyMs && !signal.aborted) timer = window.setTimeout(() => (document.hidden ? schedule() : reload()), everyMs);
  }

  /** @param {unknown} error */
  function showFailure(error) {
    if (failure !== String(error)) fill(trouble, problem(error, refreshAll));
    if (!drawn) fill(content);
    failure = String(error);
  }

  /** @param {Data} data */
  function show(data) {
    const json = JSON.stringify(data);
    if (json !== drawn) fill(content, draw(data));
    fill(trouble);
    [drawn, failure] = [json, ''];
  }

  refreshes.addEventListener('refresh', reload, { signal });
  signal.addEventListener('abort', () => clearTimeout(timer));
  reload();
  return { element: div('contents', trouble, content), reload };
}

// An action's retry belongs to the view that it was made in.
addEventListener('hashchange', () => notices.querySelector('.problem')?.remove());

/** A passing word on something that went well. @param {string} message */
export function announce(message) {
  const notice = div('notice', message);
  fill(notices, notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

/**
 * Runs a change, one at a time for each control, and reloads the page's parts after it.
 * @param {HTMLElement} control @param {() => Promise<unknown>} change
 */
export async function act(control, change) {
  if (control.ariaBusy === 'true') return;
  control.ariaBusy = 'true';
  fill(notices);
  try {
    await change();
  } catch (error) {
    const dismiss = h('button', { type: 'button', onclick: () => fill(notices) }, words.common.dismiss);
    fill(notices, problem(error, () => act(control, change), dismiss));
  }
  control.ariaBusy = null;
  refreshAll();
}
