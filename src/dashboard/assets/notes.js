// The Notes view: a session's notes, a screenful at a time, or those that match a search.
import { address, amend } from './address.js';
import { checkpointsCard } from './checkpoints.js';
import { div, h } from './dom.js';
import { bytes } from './format.js';
import { entered, searchBox, select } from './forms.js';
import { words } from './language.js';
import { use } from './loading.js';
import { noteDetail } from './note.js';
import { bestLine, excerpts, linkToLine, remarks } from './search.js';
import { bestHits, card, details, empty, link, list, listPart, loaded, tierBadge, tierGuide } from './widgets.js';

/** @import { Hit, ListedNote, MatchedLine } from './types.js' */

const ROWS = 25;

export function notesView() {
  if (address.item) return h('div', { key: address.item, class: 'contents' }, noteDetail(address.item));
  const text = words.notes;
  const query = address.q?.trim();
  const { core, working, archive } = words.tiers;
  const tiers = select(Object.entries({ '': text.allTiers, core, working, archive }), {
    value: address.tier ?? '',
    'aria-label': text.tier,
    disabled: Boolean(query),
    onchange: (event) => amend({ tier: entered(event), offset: undefined }),
  });
  const controls = div('row', searchBox(text.search, address.q, (q) => amend({ q })), tiers);
  return [
    card({ title: words.views.pages, size: 'two-thirds top' }, controls, query ? matchingNotes(query) : allNotes()),
    div('stack third', checkpointsCard(), card({ title: text.tiers }, tierGuide())),
  ];
}

export function noNotes() {
  const quoted = `'${address.session?.replaceAll("'", "'\\''")}'`;
  return empty(words.notes.none, `echo "The API is frozen." | vctx-page write --title Decision --session=${quoted}`);
}

function allNotes() {
  const { session, tier } = address;
  const part = listPart(ROWS);
  const none = tier ? empty(words.notes.noneInTier) : noNotes();
  /** @param {{ total: number, pages: ListedNote[] }} found */
  const draw = ({ total, pages }) => [total ? list(pages.map(noteRow)) : none, part.pager(total)];
  return loaded(use('list', { session }, { part: { tier, offset: part.offset, limit: ROWS } }), draw);
}

/** @param {string} query */
function matchingNotes(query) {
  /** @param {Hit} hit */
  const row = (hit) => {
    const head = div('row', div('grow', noteLink(hit, bestLine(hit))), hit.tier && tierBadge(hit.tier));
    return h('li', { key: hit.id }, head, excerpts({ view: 'pages', item: hit.id }, hit.passages));
  };
  return loaded(use('search_notes', { session: address.session }, { part: { query } }), (found) => [remarks(found), bestHits(found.hits.map(row), found.partial)]);
}

/** @param {{ id: string, title: string }} note @param {MatchedLine} [line] */
const noteLink = ({ id, title }, line) => link(linkToLine({ view: 'pages', item: id }, line), title || words.notes.untitled, 'title');

/** @param {ListedNote} note */
function noteRow(note) {
  const badge = tierBadge(note.mode === 'index' && note.tier === 'core' ? 'outline' : note.tier);
  const head = div('row', div('grow', noteLink(note)), details(note.version > 1 && `v${note.version}`, bytes(note.bytes)), badge);
  return h('li', { key: note.id }, head, note.summary && div('faint clip', note.summary));
}
