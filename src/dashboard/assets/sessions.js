// The Sessions view: the sessions of every host, the newest first.
import { address, amend, linkTo } from './address.js';
import { div, h } from './dom.js';
import { bytes, projectName, time } from './format.js';
import { dateFilters, menuFilter, searchBox } from './forms.js';
import { named, words } from './language.js';
import { use } from './loading.js';
import { card, details, empty, link, list, listPart, loaded } from './widgets.js';

/** @import { Session, SessionList, View } from './types.js' */

const ROWS = 25;
/** Each refresh reads the whole statistics log. */
export const LEAST_REFRESH_MS = 5000;

/** What each host is called, by its name in the store. @type {Record<string, string>} */
let hosts = {};

/** @param {Record<string, string>} titles */
export const knowHosts = (titles) => (hosts = titles);

/** @param {string} host */
export const hostName = (host) => named(hosts, host);

/** @param {Session} session */
export const titleOf = (session) => session.title || session.id;

/** @param {Session} session */
export const factsOf = (session) => [projectName(session.project), session.host && hostName(session.host), session.updated !== null && time(session.updated)];

/** @param {{ filter?: string, host?: string, since?: string, until?: string, offset?: number, limit: number }} part @returns {SessionList | undefined} */
export const useSessions = (part) => use('sessions', {}, { part, leastMs: LEAST_REFRESH_MS });

export const noSessions = () => empty(words.sessions.none, 'ctxkit install', 'ctxkit import conversations');

/** @type {View} */
export function sessionsView() {
  const text = words.sessions;
  const part = listPart(ROWS);
  const wanted = { filter: address.q?.trim(), host: address.host, since: address.since, until: address.until };
  const isFiltered = Object.values(wanted).some(Boolean);
  const found = useSessions({ ...wanted, offset: part.offset, limit: ROWS });
  /** @param {SessionList} found */
  const draw = ({ total, sessions }) => [total ? list(sessions.map(row)) : isFiltered ? empty(words.common.noHits) : noSessions(), part.pager(total)];
  const filters = div(
    'filters',
    searchBox(text.filter, address.q, (q) => amend({ q, offset: undefined })),
    menuFilter('host', text.host, { '': text.allHosts, ...hosts }),
    dateFilters(),
  );
  return card({ title: words.views.sessions, aside: Boolean(found?.total) && text.count(found?.total ?? 0) }, Boolean(isFiltered || found?.total) && filters, loaded(found, draw));
}

/** @param {Session} session */
function row(session) {
  const figures = [
    session.turns > 0 && words.sessions.turns(session.turns),
    session.totals.bytes_saved > 0 && words.sessions.saved(bytes(session.totals.bytes_saved)),
    session.notes > 0 && words.notes.count(session.notes),
  ];
  const title = link(linkTo({ view: 'session', session: session.name }), titleOf(session), 'title');
  return h('li', { key: session.name, class: 'row wrap' }, div('grow wide', title, details(...factsOf(session))), details(...figures));
}
