// The frame of the page: tabs, the session picker, and the view that the address names.
import { hostSession, read, write } from './api.js';
import { contextView } from './context.js';
import { div, fill, h } from './dom.js';
import { setLanguage, words } from './language.js';
import { watch } from './loading.js';
import { memoryView } from './memory.js';
import { pagesView } from './pages.js';
import { savingsView } from './savings.js';
import { settingsView } from './settings.js';
import { empty, refreshButton, select } from './widgets.js';

/** @import { Preferences, Screen, Session, Settings } from './types.js' */

const VIEWS = { context: contextView, pages: pagesView, savings: savingsView, memory: memoryView, settings: settingsView };
const NAMES = /** @type {(keyof typeof VIEWS)[]} */ (Object.keys(VIEWS));
/** A host can ask for one view, without the tabs. */
const only = NAMES.find((name) => name === new URLSearchParams(location.search).get('only'));
const [header, main] = /** @type {HTMLElement[]} */ ([document.querySelector('header'), document.querySelector('main')]);

/** @type {Preferences | undefined} */
let preferences;
/** @type {Session | undefined} */
let session = hostSession ? { scope: hostSession, session: hostSession, pages: 0 } : undefined;
/** As last loaded, so that the picker does not blink between views. @type {Session[]} */
let knownSessions = [];
let showing = new AbortController();

function restart() {
  showing.abort();
  showing = new AbortController();
  return showing.signal;
}

/** @param {Preferences} next */
function adopt(next) {
  preferences = next;
  setLanguage(next.language);
  Object.assign(document.documentElement.dataset, { theme: next.theme, compact: String(next.compact) });
}

/** @type {Screen['configure']} */
async function configure(section, values) {
  /** @type {Settings} */
  const settings = await write('configure', { input: { section, values } });
  if (section !== 'dashboard') return settings;
  adopt(settings.dashboard);
  if ('language' in values) draw();
  if (parent !== window) parent.postMessage('ctxkit:preferences', location.origin);
  return settings;
}

/** @param {Session[]} stored */
function sessionPicker(stored) {
  const isCurrent = (/** @type {Session} */ other) => other.scope === session?.scope || other.session === session?.scope;
  if (!session && stored.length) {
    session = stored[0];
    queueMicrotask(draw);
  }
  const sessions = !session || stored.some(isCurrent) ? stored : [session, ...stored];
  if (!sessions.length) return null;
  const labels = sessions.map((each) => `${each.session} · ${words.pages.count(each.pages)}`);
  const picker = select(Object.fromEntries(labels.entries()), String(sessions.findIndex(isCurrent)), { 'aria-label': words.common.session, 'data-key': 'session' });
  picker.addEventListener('change', () => {
    session = sessions[picker.selectedIndex];
    // A page's id means nothing in another session.
    history.replaceState(null, '', location.hash.split('/')[0] || '#context');
    draw();
  });
  return picker;
}

/** @returns {Promise<Session[]>} */
async function loadSessions() {
  /** @type {Session[]} */
  const stored = await read('sessions');
  return (knownSessions = stored.map(({ scope, session, pages }) => ({ scope, session, pages })));
}

function draw() {
  if (!preferences) return;
  const signal = restart();
  const [asked, item] = location.hash.slice(1).split('/');
  const name = only ?? NAMES.find((each) => each === asked) ?? 'context';
  const needsSession = name === 'context' || name === 'pages';
  document.title = `${words.views[name]} · ctxkit`;

  const picker = div('contents', needsSession && sessionPicker(knownSessions));
  const sessions = needsSession && watch(signal, loadSessions, (stored) => showSessions(picker, stored), preferences.refresh_ms);
  const tabs = NAMES.map((each) => h('a', { href: `#${each}`, 'data-key': each, 'aria-current': each === name && 'page' }, words.views[each]));
  header.hidden = only !== undefined;
  fill(header, h('h1', {}, h('img', { src: 'icon.svg', alt: '' }), 'ctxkit'), h('nav', {}, tabs), picker, refreshButton());
  fill(main, sessions && sessions.element, (session || !needsSession) && VIEWS[name]({ signal, preferences, session, item, configure }));
}

/** @param {HTMLElement} picker @param {Session[]} stored */
function showSessions(picker, stored) {
  fill(picker, sessionPicker(stored));
  return !session && div('card', empty(words.common.noSessions, 'echo "The API is frozen." | vctx-page write --title Decision'));
}

setLanguage('auto');
addEventListener('hashchange', () => (draw(), scrollTo(0, 0)));
const start = watch(
  showing.signal,
  () => read('settings'),
  (/** @type {Settings} */ settings) => (adopt(settings.dashboard), draw(), null),
);
fill(main, start.element);
