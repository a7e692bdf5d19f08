// One search over memory, notes, saved outputs and conversations, with the filters of `ctxkit search`.
import { address, amend, hostSession, linkTo, visit } from './address.js';
import { div, h, span } from './dom.js';
import { date, projectName } from './format.js';
import { dateFilters, menuFilter, searchBox } from './forms.js';
import { named, words } from './language.js';
import { NEVER, use } from './loading.js';
import { isUnfolded, unfold } from './place.js';
import { hostName } from './sessions.js';
import { bestHits, card, details, empty, link, loaded } from './widgets.js';

/** @import { Address, Found, Hit, MatchedLine, Passage, View } from './types.js' */

const LEAST_REFRESH_MS = 5000;
/** More would push the next hit off the screen. */
const PASSAGES_AT_FIRST = 3;

export function everythingBox() {
  const isOpen = address.view === 'search';
  return searchBox(words.search.everything, isOpen ? address.q : '', (q) => (isOpen ? amend({ q }) : q.trim() && visit(linkTo({ view: 'search', q }))));
}

/** @type {View} */
export function searchView() {
  const query = address.q?.trim() ?? '';
  const { kind, file, project, since, until } = address;
  const filters = { kind, in: address.in, file: file?.trim() || undefined, session: address.of?.trim() || undefined, project, since, until };
  /** @param {Found} found */
  const draw = (found) => [remarks(found), bestHits(found.hits.map(hitRow), found.partial)];
  const found = () => use('search', { sessionId: hostSession }, { part: { query, filters }, leastMs: LEAST_REFRESH_MS });
  return card({ title: words.views.search }, filterRow(), query || filters.file ? loaded(found(), draw) : empty(words.search.start));
}

/** How the search differed from what was typed. @param {Found} found */
export function remarks({ corrected, phrase_missing: isPhraseMissing }) {
  const lines = [corrected && words.search.corrected(corrected), isPhraseMissing && words.search.phraseMissing];
  return lines.map((line) => line && h('p', { class: 'caution' }, line));
}

function filterRow() {
  const text = words.search;
  /** @type {{ id: string, name: string }[]} */
  const projects = use('projects', {}, { leastMs: NEVER }) ?? [];
  const byId = Object.fromEntries(projects.map(({ id, name }) => [id, projectName(name)]));
  return div(
    'filters',
    menuFilter('kind', text.kind, { '': text.allKinds, ...text.kinds }),
    menuFilter('in', text.speaker, { '': text.allSpeakers, ...text.inSpeakers }),
    menuFilter('project', text.project, { '': text.allProjects, ...byId }),
    searchBox(text.file, address.file, (file) => amend({ file })),
    searchBox(text.session, address.of, (of) => amend({ of })),
    dateFilters(),
  );
}

/** Where a hit is shown. @param {Hit} hit @returns {Address} */
function placeOf({ kind, id, session, workspace, topic, guess }) {
  if (kind === 'page') return { view: 'pages', item: id, session };
  if (kind === 'output') return { view: 'savings', item: id };
  if (kind === 'conversation') return { view: 'session', session };
  // A guess is in no topic yet, but among those to review.
  const memory = { view: 'memory', fact: id, ...(workspace && { workspace }) };
  return guess ? memory : { ...memory, topic, scope: workspace ? 'workspace' : 'global' };
}

/** A passage also has lines around its words, which a hit must not land on. @param {Hit} hit */
export function bestLine({ passages }) {
  const lines = passages[0]?.lines ?? [];
  return lines.find(({ pieces }) => pieces.some(([, isMatch]) => isMatch)) ?? lines[0];
}

/** The link to the words of one line. @param {Address} place @param {MatchedLine} [line] */
export function linkToLine(place, line) {
  const matched = line?.pieces.filter(([, isMatch]) => isMatch).map(([piece]) => piece.toLowerCase());
  return linkTo({ ...place, line: line && String(line.line), mark: [...new Set(matched)].join(' ') });
}

/** @param {Hit} hit */
function hitRow(hit) {
  const place = placeOf(hit);
  const title = link(linkToLine(place, bestLine(hit)), hit.title || words.notes.untitled, 'title');
  const about = details(hit.project && projectName(hit.project), hit.host && hostName(hit.host), hit.date && date(hit.date), hit.guess && words.memory.doubts.guess, hit.count > 1 && words.search.runs(hit.count));
  const head = div('row baseline', div('grow', title), span('badge', words.search.kinds[hit.kind]));
  const key = `${hit.kind} ${hit.workspace} ${hit.id}`;
  const isOpen = isUnfolded(key, false);
  const others = hit.passages.length - PASSAGES_AT_FIRST;
  const toggle = { type: 'button', class: 'more', 'aria-expanded': String(isOpen), onclick: () => unfold(key, !isOpen) };
  const more = others > 0 && h('button', toggle, isOpen ? words.chat.showLess : words.search.morePassages(others));
  return h('li', { key }, head, about, excerpts(place, isOpen ? hit.passages : hit.passages.slice(0, PASSAGES_AT_FIRST)), more);
}

/** Each line is a link to its words. @param {Address} place @param {Passage[]} passages */
export function excerpts(place, passages) {
  /** @param {MatchedLine} line */
  const excerpt = (line) => link(linkToLine(place, line), line.pieces.map(([piece, isMatch]) => (isMatch ? h('mark', {}, piece) : piece)), 'excerpt');
  return passages.map(({ speaker, turn, subject, lines }) => {
    const about = speaker && details(turn !== null && words.search.turn(turn), named(words.search.speakers, speaker), subject && h('code', {}, subject));
    return div('passage', about, lines.map(excerpt));
  });
}
