// One written page: any of its revisions, and moving it between tiers.
import { read, write } from './api.js';
import { div, h, span } from './dom.js';
import { count, time } from './format.js';
import { words } from './language.js';
import { watch } from './loading.js';
import { actionButton, card, link, tierBadge } from './widgets.js';

/** @import { Page, Screen } from './types.js' */

/** A browser takes seconds to lay out a megabyte of text. */
const SHOWN_CHARS = 100_000;
const REVISIONS_SHOWN = 200;
const MOVES = /** @type {const} */ ({ core: 'unpin', working: 'page_out', archive: 'page_in' });

/** @param {Screen} screen @param {string} id */
export function pageDetail(screen, id) {
  const [text, session] = [words.pages, screen.session?.scope];
  /** @type {number | undefined} */
  let version;

  /** @param {Page} page @returns {HTMLElement} */
  function revisions(page) {
    /** @param {Page['history'][number]} revision */
    const row = (revision) => {
      const attributes = { type: 'button', class: 'choice', 'data-key': `v${revision.version}`, 'aria-current': revision.version === page.version && 'true' };
      const onclick = () => ((version = revision.version), detail.reload());
      return h('li', {}, h('button', { ...attributes, onclick }, span('grow', text.revision(revision.version)), span('faint', time(revision.created))));
    };
    const rows = page.history.slice(-REVISIONS_SHOWN).reverse().map(row);
    return card({ title: text.revisions, aside: count(page.history.length), size: 'third top' }, h('ul', { class: 'choices' }, rows));
  }

  /** @param {Page} page */
  function content(page) {
    const move = MOVES[page.tier];
    // An outline page leaves the core only by being folded.
    const button = !page.outline && actionButton('move', text.moves[move], () => write(move, { session, input: { page_id: page.id } }));
    return card(
      { title: page.title || text.untitled, aside: [tierBadge(page.outline ? 'outline' : page.tier), button], size: 'two-thirds top' },
      page.summary && page.summary !== page.content && h('p', {}, page.summary),
      div('row wrap', h('code', { class: 'faint' }, page.id), page.tags.map((tag) => span('badge', tag))),
      h('pre', { class: 'text tall', tabindex: 0 }, page.content.slice(0, SHOWN_CHARS)),
      page.content.length > SHOWN_CHARS && h('p', { class: 'faint' }, words.common.cutShort, h('code', {}, `vctx-page read ${page.id}`)),
      page.links.length > 0 && div('row wrap', span('faint', text.links), page.links.map((other) => link(`#pages/${other}`, h('code', {}, other.slice(0, 8))))),
    );
  }

  const load = () => read('page', { session, input: { page_id: id, version } });
  const detail = watch(screen.signal, load, (page) => [content(page), revisions(page)]);
  return [link('#pages', `← ${words.views.pages}`, 'back'), detail.element];
}
