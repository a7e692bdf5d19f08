// One session: the heading above each of its views, and the first of them, with its figures and its conversation.
import { address, amend, linkTo, visit } from './address.js';
import { conversationView } from './conversation.js';
import { div, h, span } from './dom.js';
import { bytes, count, shortened, time } from './format.js';
import { entered, select } from './forms.js';
import { words } from './language.js';
import { use } from './loading.js';
import { outputDetail } from './output.js';
import { factsOf, LEAST_REFRESH_MS, noSessions, titleOf, useSessions } from './sessions.js';
import { backLink, card, command, details, empty, listPart, loaded, panel, tile } from './widgets.js';

/** @import { Child, OutputList, Session, Settings, View } from './types.js' */

const TABS = /** @type {const} */ (['session', 'context', 'pages']);
const MENU_SESSIONS = 20;
const MENU_TITLE_CHARS = 70;
const OUTPUT_ROWS = 20;

/** A view of the session in the address. If that names none, it gets the newest. @param {(settings: Settings, session?: Session) => Child} view @returns {View} */
export const inSession = (view) => (settings) => {
  const recent = useSessions({ limit: MENU_SESSIONS })?.sessions;
  if (!address.session) return loaded(recent, ([newest]) => (newest ? void amend({ session: newest.name }) : div('card', noSessions())));
  /** @type {Session | undefined} */
  const session = use('session', { session: address.session }, { leastMs: LEAST_REFRESH_MS });
  const tabs = TABS.map((name) => h('a', { href: linkTo({ view: name }), 'aria-current': name === address.view && 'page' }, words.views[name]));
  const facts = session && details(...factsOf(session), session.turns > 0 && words.sessions.turns(session.turns));
  const resume = session?.conversation && session.host && command(words.session.resume, `ctxkit resume ${session.conversation}`);
  return [
    div('session-head', div('grow wide', h('h2', {}, session ? titleOf(session) : '…'), facts), resume),
    div('subtabs', h('nav', { 'aria-label': words.sessions.views }, tabs), menu(session, recent)),
    h('div', { key: `${address.view} ${address.session} ${address.item}`, class: 'contents' }, view(settings, session)),
  ];
};

/** @param {Session | undefined} current @param {Session[]} recent */
function menu(current, recent = []) {
  if (!current) return null;
  const sessions = recent.some(({ name }) => name === current.name) ? recent : [current, ...recent];
  /** @param {Session} session @returns {[string, string]} */
  const option = (session) => {
    const parts = [shortened(titleOf(session), MENU_TITLE_CHARS), session.project.split(/[\\/]/).at(-1), session.host && session.updated && time(session.updated)];
    return [session.name, parts.filter(Boolean).join(' · ')];
  };
  // An item of one session means nothing in another.
  const onchange = (/** @type {Event} */ event) => visit(linkTo({ view: address.view, session: entered(event) }));
  return sessions.length > 1 && select(sessions.map(option), { value: current.name, onchange, 'aria-label': words.common.session });
}

/** @param {Settings} _ @param {Session} [session] */
export function sessionView(_, session) {
  if (address.item) return [backLink(linkTo({ view: 'session' }), words.views.session), outputDetail(address.item)];
  return loaded(session, (session) => {
    const outputs = outputsPanel(session);
    if (session.conversation) return [figures(session), conversationView(session, session.conversation, outputs)];
    const why = { deleted: words.session.deleted, unknown: words.session.unknown, kept: words.session.noConversation }[session.state];
    return [figures(session), outputs && h('aside', { class: 'beside' }, outputs), card({ title: words.chat.title, size: outputs ? 'reading' : '' }, empty(why))];
  });
}

/** Only the figures that are not 0. @param {Session} session */
function figures({ totals }) {
  const text = words.session;
  const folded = totals.bytes_in - totals.bytes_out;
  const foldedFrom = text.foldedFrom(totals.compacted, totals.calls);
  const isOnlyFolded = folded === totals.bytes_saved;
  const tiles = [
    totals.bytes_saved !== 0 && tile({ title: words.savings.saved }, bytes(totals.bytes_saved), isOnlyFolded ? foldedFrom : text.saved),
    folded !== 0 && !isOnlyFolded && tile({ title: text.folded }, bytes(folded), foldedFrom),
    totals.bytes_paged_out > 0 && tile({ title: words.savings.pagedOut }, bytes(totals.bytes_paged_out), words.savings.pagedOutDetail),
    totals.bytes_read_back > 0 && tile({ title: words.savings.readBack }, bytes(totals.bytes_read_back), text.readBack),
    totals.summaries_avoided > 0 && tile({ title: text.summariesAvoided }, count(totals.summaries_avoided), text.summariesAvoidedDetail),
  ];
  return tiles.some(Boolean) && div('tiles small', tiles);
}

/** @param {Session} session */
function outputsPanel({ id }) {
  const part = listPart(OUTPUT_ROWS);
  /** @type {OutputList | undefined} */
  const found = use('outputs', { input: { of_session: id, limit: OUTPUT_ROWS } }, { part: { offset: part.offset }, leastMs: LEAST_REFRESH_MS });
  if (!found?.total) return null;
  /** @param {OutputList['outputs'][number]} output */
  const row = (output) => {
    const label = [h('code', { class: 'grow' }, shortened(output.title, MENU_TITLE_CHARS)), output.bytes !== null && span('faint', bytes(output.bytes))];
    return h('li', { key: output.id }, h('a', { class: 'entry', title: output.title, href: linkTo({ view: 'session', item: output.id }) }, label));
  };
  return panel(words.savings.outputs, found.total, h('ul', { class: 'scroll' }, found.outputs.map(row)), part.pager(found.total));
}
