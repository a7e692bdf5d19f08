// Changes to the store. Each is made once, to the thing that was shown when it was asked for, and its result is reported.
import { ApiError, write } from './api.js';
import { div, h } from './dom.js';
import { words } from './language.js';
import { refreshAll } from './loading.js';
import { redraw } from './redraw.js';

/** @import { Attributes, Change, Report } from './types.js' */
/** @typedef {Report & { retry?: () => unknown }} Notice */

const NOTICE_MS = 5000;
/** As long as a double tap takes. Its second half would land on whatever the first has put there. */
const DOUBLE_PRESS_MS = 500;
const FIRST_SERVER_ERROR = 500;

/** @type {Notice | undefined} */
let notice;
/** The changes that have been sent and are not yet on the page, by name. @type {Set<string>} */
const running = new Set();
/** The name of the change that waits for its second press. @type {string | undefined} */
let toConfirm;
let wasJustPressed = false;

addEventListener('hashchange', () => (toConfirm = undefined));

/** @param {Change} change */
const nameOf = ({ action, fields }) => JSON.stringify([action, fields]);

/** @param {Notice | undefined} next */
export function tell(next) {
  notice = next;
  if (next && !next.warnings?.length) setTimeout(() => notice === next && tell(undefined), NOTICE_MS);
  redraw();
}

/** Resolves once the page shows the result. @param {Change} change */
export async function perform(change) {
  running.add(nameOf(change));
  tell(undefined);
  try {
    const reply = await write(change.action, change.fields, change.timeoutMs);
    change.done?.();
    const report = reply.repeated ? words.common.alreadyDone : change.report?.('result' in reply ? reply.result : reply);
    if (report) tell(typeof report === 'string' ? { text: report } : report);
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const mayPass = (error.status ?? FIRST_SERVER_ERROR) >= FIRST_SERVER_ERROR;
    tell({ warnings: [error.message], retry: mayPass ? () => perform(change) : undefined });
  } finally {
    await refreshAll();
    running.delete(nameOf(change));
    redraw();
  }
}

/** The attributes of a button that takes a double click, a double tap or a held key as one press. @param {() => unknown} act @returns {Attributes} */
function pressedOnce(act, isBusy = false) {
  /** @param {MouseEvent} event */
  function onclick(event) {
    event.preventDefault();
    const button = /** @type {HTMLButtonElement} */ (event.currentTarget);
    if (isBusy || wasJustPressed || event.detail > 1) return;
    if (button.type === 'submit' && !button.form?.noValidate && !button.form?.reportValidity()) return;
    wasJustPressed = true;
    setTimeout(() => ((wasJustPressed = false), redraw()), DOUBLE_PRESS_MS);
    act();
    redraw();
  }
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.repeat && event.key === 'Enter' && event.preventDefault();
  return { type: 'button', onclick, onkeydown, 'aria-disabled': String(isBusy || wasJustPressed), 'aria-busy': String(isBusy) };
}

/** @param {string} label @param {Change} change @param {Attributes} [attributes] */
export const actionButton = (label, change, attributes) =>
  h('button', { ...pressedOnce(() => perform(change), running.has(nameOf(change))), ...attributes }, label);

/** Enter in a field of the form presses it too. @param {string} label @param {Change} change @param {() => boolean} [isReady] */
export function submitButton(label, change, isReady = () => true) {
  const attributes = pressedOnce(() => isReady() && perform(change), running.has(nameOf(change)));
  return h('button', { ...attributes, type: 'submit', class: 'primary' }, label);
}

/** Acts on the second press, and forgets the first when it loses the focus. @param {string} label @param {Change} change */
export function confirmButton(label, change, question = words.common.confirm) {
  const name = nameOf(change);
  const isAsking = toConfirm === name;
  const onblur = () => ((toConfirm = undefined), redraw());
  const act = () => {
    toConfirm = isAsking ? undefined : name;
    if (isAsking) perform(change);
  };
  // Safari gives a clicked button no focus to lose.
  const onpointerup = (/** @type {PointerEvent} */ event) => /** @type {HTMLElement} */ (event.currentTarget).focus();
  const attributes = { ...pressedOnce(act, running.has(name)), class: isAsking ? 'danger' : 'quiet', onblur, onpointerup };
  return h('button', attributes, isAsking ? question : label);
}

/** What the last change did. One that warns stays until it is dismissed. */
export function noticeBar() {
  if (!notice?.warnings?.length) return notice && div('notice', notice.text);
  const { text, warnings, retry } = notice;
  return h(
    'div',
    { class: 'problem', role: 'alert' },
    div('grow', [text, ...warnings].map((line) => line && h('p', {}, line))),
    retry && h('button', pressedOnce(retry), words.common.retry),
    h('button', { type: 'button', onclick: () => tell(undefined) }, words.common.dismiss),
  );
}
