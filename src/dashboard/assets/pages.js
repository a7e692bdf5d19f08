// The Pages view: a session's pages, a screenful at a time, or the hits of a search.
import { read } from './api.js';
import { checkpointsCard } from './checkpoints.js';
import { div, fill, h, span } from './dom.js';
import { bytes } from './format.js';
import { words } from './language.js';
import { watch } from './loading.js';
import { pageDetail } from './page.js';
import { card, empty, link, pager, searchBox, select, tierBadge } from './widgets.js';

/** @import { Hit, ListedPage, Screen } from './types.js' */

const ROWS = 25;
const FRESH = { query: '', tier: '', offset: 0 };
/** Kept while a page is open, so that going back finds the list as it was. */
const place = { ...FRESH, session: /** @type {string | undefined} */ (undefined) };

/** @param {Screen} screen */
export function pagesView(screen) {
  if (screen.item) return pageDetail(screen, screen.item);
  const [text, session] = [words.pages, screen.session?.scope];
  if (place.session !== session) Object.assign(place, FRESH, { session });

  /** @returns {Promise<{ hits: Hit[] } | { total: number, pages: ListedPage[], offset: number }>} */
  async function load() {
    const { query, tier, offset } = place;
    if (query) return { hits: await read('search', { session, input: { query } }) };
    return { offset, ...(await read('list', { session, input: { tier: tier || undefined, offset, limit: ROWS } })) };
  }
  const list = watch(screen.signal, load, (found) => {
    if ('hits' in found) return hitList(found.hits);
    if (!found.total) return empty(text.none);
    return [h('ul', { class: 'list' }, found.pages.map(pageRow)), pager({ ...found, size: ROWS }, (offset) => go({ offset }))];
  });
  const { core, working, archive } = words.tiers;
  const tiers = select({ '': text.allTiers, core, working, archive }, place.tier, { 'aria-label': text.tier, disabled: place.query !== '' });
  tiers.addEventListener('change', () => go({ tier: tiers.value, offset: 0 }));

  /** @param {Partial<typeof FRESH>} change */
  function go(change) {
    Object.assign(place, change);
    tiers.disabled = place.query !== '';
    list.reload();
    searchOutputs();
  }

  const outputs = div('contents');
  let searching = new AbortController();
  function searchOutputs() {
    searching.abort();
    searching = new AbortController();
    const [signal, query] = [AbortSignal.any([screen.signal, searching.signal]), place.query];
    const hits = query !== '' && watch(signal, () => read('search_outputs', { input: { query } }), hitList);
    fill(outputs, hits && card({ title: words.savings.outputs }, hits.element));
  }
  searchOutputs();

  const search = searchBox(text.search, place.query, (query) => go({ query }));
  return [div('stack two-thirds', card({ title: words.views.pages }, div('row', search, tiers), list.element), outputs), checkpointsCard(screen)];
}

/** @param {ListedPage} page */
function pageRow(page) {
  const title = link(`#pages/${page.id}`, page.title || words.pages.untitled, 'clip');
  const badge = tierBadge(page.mode === 'index' && page.tier === 'core' ? 'outline' : page.tier);
  const facts = [page.version > 1 && `v${page.version}`, bytes(page.bytes)].filter(Boolean).join(' · ');
  return h('li', {}, div('row', div('grow', title), span('faint', facts), badge), page.summary && div('faint clip', page.summary));
}

/** @param {Hit[]} hits */
const hitList = (hits) => (hits.length ? h('ul', { class: 'list' }, hits.map(hitRow)) : empty(words.common.noHits));

/** @param {Hit} hit */
function hitRow(hit) {
  const title = link(`#${hit.kind === 'page' ? 'pages' : 'savings'}/${hit.id}`, hit.title || words.pages.untitled, 'clip');
  const lines = hit.lines.map(({ pieces }) => div('excerpt', pieces.map(([piece, isMatch]) => (isMatch ? h('mark', {}, piece) : piece))));
  return h('li', {}, div('row', div('grow', title), hit.tier && tierBadge(hit.tier)), lines);
}
