// One note: any of its revisions, and moving it between tiers.
import { actionButton } from './actions.js';
import { address, linkTo, linkWith, wholeNumber } from './address.js';
import { div, h, span } from './dom.js';
import { count, time } from './format.js';
import { words } from './language.js';
import { use } from './loading.js';
import { reader } from './reader.js';
import { backLink, card, empty, link, listPart, loaded, tierBadge } from './widgets.js';

/** @import { Note } from './types.js' */

const REVISION_ROWS = 20;
const MOVES = /** @type {const} */ ({ core: 'unpin', working: 'page_out', archive: 'page_in' });

/** @param {string} id */
export function noteDetail(id) {
  const version = wholeNumber(address.version) || undefined;
  const note = use('note', { session: address.session, input: { page_id: id } }, { part: { version }, mayBeGone: true });
  const back = backLink(linkTo({ view: 'pages' }), words.views.pages);
  return [back, loaded(note, (note) => (note ? [contentCard(note), revisionsCard(note)] : div('card', empty(words.notes.gone))))];
}

/** @param {Note} note */
function contentCard(note) {
  const text = words.notes;
  const move = MOVES[note.tier];
  const newest = note.history.at(-1)?.version ?? note.version;
  /** @param {{ evicted?: string[] }} moved */
  const report = ({ evicted = [] }) => ({ text: text.moved[move], warnings: evicted.length ? [text.madeRoom(evicted.length)] : [] });
  // An outline note leaves the core only by being folded.
  const button = !note.outline && actionButton(text.moves[move], { action: move, fields: { session: address.session, input: { page_id: note.id } }, report });
  const tier = note.outline ? 'outline' : note.tier;
  const links = note.links.map((item) => link(linkTo({ view: 'pages', item }), h('code', {}, item.slice(0, 8))));
  return card(
    { title: note.title || text.untitled, aside: [tierBadge(tier), button], about: `${words.tiers[tier]}: ${words.tierMeanings[tier]}`, size: 'two-thirds top' },
    note.version !== newest && h('p', { class: 'caution' }, text.isOld(note.version, newest), link(linkWith({ version: undefined }), text.showNewest)),
    note.summary && h('p', {}, note.summary),
    div('row wrap', h('code', { class: 'faint' }, note.id), note.tags.map((tag) => span('badge', tag))),
    reader({ id: note.id, version: note.version, session: address.session }),
    links.length > 0 && div('row wrap', span('faint', text.links), links),
  );
}

/** @param {Note} note */
function revisionsCard(note) {
  const text = words.notes;
  const part = listPart(REVISION_ROWS, 'inner');
  /** @param {Note['history'][number]} revision */
  const row = ({ version, created }) => {
    const href = linkWith({ version: version === note.history.at(-1)?.version ? undefined : String(version) });
    const attributes = { href, class: 'choice', 'aria-current': version === note.version && 'true' };
    return h('li', { key: version }, h('a', attributes, span('grow', text.revision(version)), span('faint', time(created))));
  };
  const rows = part.of(note.history.toReversed()).map(row);
  return card({ title: text.revisions, aside: count(note.history.length), size: 'third top' }, h('ul', {}, rows), part.pager(note.history.length));
}
