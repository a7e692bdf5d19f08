// The frame of the page: the tabs, the search box, messages, and the view that the address names.
import { noticeBar } from './actions.js';
import { address, linkTo, onlyView } from './address.js';
import { applyAppearance } from './appearance.js';
import { contextView } from './context.js';
import { div, h, patch, span } from './dom.js';
import { keepingFocus } from './focus.js';
import { named, words } from './language.js';
import { failures, isSettled, keepingOnlyUsed, refreshAll, refreshEvery, revealSecrets, secrets, use } from './loading.js';
import { memoryView } from './memory.js';
import { notesView } from './notes.js';
import { followAddress, returnToPlace } from './place.js';
import { drawWith } from './redraw.js';
import { savingsView } from './savings.js';
import { everythingBox, searchView } from './search.js';
import { inSession, sessionView } from './session.js';
import { knowHosts, sessionsView } from './sessions.js';
import { settingsFaults, settingsView } from './settings.js';
import { loaded, refreshButton } from './widgets.js';

/** @import { Settings, View } from './types.js' */

/** Each view, with the tab that it is under. @type {Map<string, [string, View]>} */
const VIEWS = new Map([
  ['sessions', ['sessions', sessionsView]],
  ['session', ['sessions', inSession(sessionView)]],
  ['context', ['sessions', inSession(contextView)]],
  ['pages', ['sessions', inSession(notesView)]],
  ['savings', ['savings', savingsView]],
  ['memory', ['memory', memoryView]],
  ['settings', ['settings', settingsView]],
  ['search', ['search', searchView]],
]);
const TABS = /** @type {const} */ (['sessions', 'savings', 'memory', 'settings']);
const SETTINGS_LEAST_REFRESH_MS = 5000;

const root = /** @type {HTMLElement} */ (document.getElementById('app'));

/** @param {string} current */
function header(current) {
  const tabs = TABS.map((view) => h('a', { href: linkTo({ view }), 'aria-current': view === current && 'page' }, words.views[view]));
  return h('header', {}, h('h1', {}, h('img', { src: 'icon.svg', alt: '' }), 'ctxkit'), h('nav', {}, tabs), everythingBox(), refreshButton());
}

/** @param {string} message */
const failure = (message) =>
  h('div', { key: message, class: 'problem', role: 'alert' }, span('grow', message), h('button', { type: 'button', onclick: refreshAll }, words.common.retry));

function secretsNote() {
  const { isMasked, isRevealing } = secrets();
  const text = words.secrets;
  const button = h('button', { type: 'button', onclick: () => revealSecrets(!isRevealing) }, isRevealing ? text.mask : text.reveal);
  return (isMasked || isRevealing) && div('note row', span('grow', isRevealing ? text.revealed : text.masked), button);
}

function page() {
  /** @type {Settings | undefined} */
  const settings = use('settings', {}, { leastMs: SETTINGS_LEAST_REFRESH_MS });
  applyAppearance(settings?.dashboard);
  if (settings) knowHosts(settings.hosts);
  refreshEvery(settings?.dashboard.refresh_ms ?? SETTINGS_LEAST_REFRESH_MS);
  document.title = `${named(words.views, address.view)} · ctxkit`;

  const [tab, view] = VIEWS.get(address.view) ?? ['sessions', sessionsView];
  // Before the failures and the secrets, which are those of the replies that it asks for.
  const content = loaded(settings, view);
  return [
    !onlyView && header(tab),
    h('main', { 'aria-busy': String(!isSettled()) }, failures().map(failure), settings && settingsFaults(settings), secretsNote(), h('div', { key: tab, class: 'contents' }, content)),
    h('div', { id: 'notices', 'aria-live': 'polite' }, noticeBar()),
  ];
}

drawWith(() => {
  if (followAddress()) revealSecrets(false);
  keepingFocus(() => patch(root, keepingOnlyUsed(page)));
  returnToPlace();
});
