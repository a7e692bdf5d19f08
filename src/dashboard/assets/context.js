// The Context view: what a session holds, how that grew, and what it cost the cache.
import { address, linkTo } from './address.js';
import { barChart, legend, shareBar } from './charts.js';
import { div, h, span } from './dom.js';
import { bytes, count, NONE, percent, roughly, time } from './format.js';
import { named, words } from './language.js';
import { liveCards } from './live.js';
import { use } from './loading.js';
import { noNotes } from './notes.js';
import { replacementPart } from './replacement.js';
import { card, empty, link, loaded, newestOf, table, tierBadge, tierGuide, tile } from './widgets.js';

/** @import { Bar } from './charts.js' */
/** @import { Move, Overview, Render, Session, Settings, Step } from './types.js' */

const RENDERS_SHOWN = 60;
const MOVES_SHOWN = 12;

/** @typedef {Step & { name: string }} Call */

/** @param {Settings} settings @param {Session} [session] */
export function contextView({ dashboard: preferences }, session) {
  /** @param {Overview} overview */
  const draw = (overview) => {
    const calls = callsOf(overview);
    const hasNotes = overview.now.epoch > 0;
    return [
      sizeCard(overview, calls, preferences.show_usage ? 'two-thirds' : ''),
      preferences.show_usage && cacheCard(overview, calls),
      !hasNotes && card({ title: words.context.composition }, noNotes()),
      hasNotes && [figures(overview), budgetCard(overview), invalidationCard(overview), preferences.show_ledger && movesCard(overview.residency)],
    ];
  };
  return [session && liveCards(session.id), loaded(use('context', { session: address.session }), draw)];
}

/** @param {Overview} overview */
function figures({ now, budget, composition, totals }) {
  const text = words.context;
  return div('tiles', [
    tile(text.occupancy, percent(now.occupancy), text.ofBudget(bytes(now.used_bytes), bytes(budget))),
    tile(text.stablePrefix, bytes(now.stable_prefix_bytes), text.ofRender(percent(now.stable_prefix_bytes / now.used_bytes))),
    totals.renders > 0 && tile(text.survival, percent(totals.prefix_intact_ratio), text.overRenders(totals.renders)),
    composition.outline_pages + composition.archive_pages > 0 && tile(text.outline, `${count(composition.outline_pages)} / ${count(composition.folded_pages)}`, text.inArchive(composition.archive_pages)),
  ]);
}

/** The newest calls that a provider reported. @param {Overview} overview @returns {Call[]} */
function callsOf({ usage: { steps, totals } }) {
  const calls = steps.filter((step) => step.source === 'provider');
  const leftOut = Math.max(0, totals.calls - calls.length);
  /** @param {Step} call @param {number} index */
  const nameOf = ({ turn, step }, index) => (turn === null || step === null ? words.context.call(leftOut + index + 1) : words.context.step(turn, step));
  return calls.map((call, index) => ({ ...call, name: nameOf(call, index) }));
}

/** @param {Call[]} calls @returns {[string, string]} */
const callEnds = (calls) => [calls[0].name, calls[calls.length - 1].name];

/** @param {Overview} overview @param {Call[]} calls @param {string} size */
function sizeCard({ usage }, calls, size) {
  const text = words.context;
  if (!calls.length) return card({ title: text.size, size }, empty(text.noUsage));
  /** @param {Call} call @returns {Bar} */
  const bar = (call) => {
    const { results, pages } = call.paged;
    const notes = [results > 0 && text.pagedResults(results, bytes(call.paged.bytes)), pages > 0 && text.archived(pages)].filter(Boolean);
    return {
      parts: [['soft', call.cache_read_tokens], ['strong', call.billed_input - call.cache_read_tokens]],
      title: [call.name, text.tokens(count(call.billed_input)), ...notes].join(' · '),
      isMarked: notes.length > 0,
    };
  };
  const pagedBytes = calls.reduce((sum, call) => sum + call.paged.bytes, 0);
  return card(
    { title: text.size, aside: text.lastCall(count(calls[calls.length - 1].billed_input)), size },
    barChart(calls.map(bar), { label: text.size, format: roughly, ends: callEnds(calls) }),
    legend([['soft', text.cached], ['strong', text.uncached], ['mark', text.paging, pagedBytes > 0 && bytes(pagedBytes)]]),
    newestOf(calls.length, usage.totals.calls),
  );
}

/** @param {Overview} overview @param {Call[]} calls */
function cacheCard({ usage: { totals } }, calls) {
  const text = words.context;
  if (totals.hit_ratio === null || !calls.length) return card({ title: text.cache, size: 'third' }, empty(text.noCache));
  /** @param {Call} call @returns {Bar} */
  const bar = ({ name, hit_ratio: ratio }) => ({ parts: [['soft', ratio ?? 0]], title: `${name} · ${ratio === null ? text.notReported : percent(ratio)}`, isPartial: ratio === null });
  const sums = /** @type {const} */ ([[text.cacheRead, totals.cache_read], [text.cacheWrite, totals.cache_write], [text.uncached, totals.uncached_input]]);
  return card(
    { title: text.cache, aside: text.calls(totals.calls), size: 'third' },
    div('row', div('figure grow', percent(totals.hit_ratio)), h('dl', { class: 'sums' }, sums.map(([name, sum]) => div('', h('dt', {}, name), h('dd', {}, roughly(sum)))))),
    barChart(calls.map(bar), { label: text.cache, format: percent, ends: callEnds(calls), top: 1 }),
  );
}

/** @param {Overview} overview */
const budgetCard = (overview) => card({ title: words.context.composition, size: 'half' }, composition(overview), tierGuide(), replacementPart(overview));

/** @param {Overview} overview */
function composition({ composition: parts, now, budget }) {
  const resident = /** @type {const} */ (['core', 'outline', 'working']);
  /** @type {[string, number][]} */
  const sizes = [...resident.map((part) => /** @type {[string, number]} */ ([part, parts[`${part}_bytes`]])), ['overhead', now.overhead_bytes]];
  return [
    shareBar(sizes, Math.max(budget, now.used_bytes)),
    legend([...sizes, /** @type {[string, number]} */ (['free', now.free_bytes])].map(([part, size]) => [part, named(words.tiers, part), bytes(size)])),
  ];
}

/** @param {Overview} overview */
function invalidationCard({ renders, totals }) {
  const text = words.context;
  const shown = renders.slice(-RENDERS_SHOWN);
  if (!shown.length) return card({ title: text.invalidations, size: 'half' }, empty(text.noRenders));
  /** @param {Render} render @returns {Bar} */
  const bar = (render) => ({
    parts: [[render.prefix_intact ? 'working' : 'broken', render.invalidated_bytes]],
    title: `${text.render(render.generation)} · ${bytes(render.invalidated_bytes)} · ${render.prefix_intact ? text.intact : text.broken}`,
  });
  const mean = totals.invalidated_bytes_mean === null ? NONE : bytes(totals.invalidated_bytes_mean);
  return card(
    { title: text.invalidations, aside: text.mean(mean), about: text.invalidationsAbout, size: 'half' },
    barChart(shown.map(bar), { label: text.invalidations, format: bytes, ends: [text.render(shown[0].generation), text.render(shown[shown.length - 1].generation)] }),
    legend([['working', text.intact], ['broken', text.broken]]),
    newestOf(shown.length, totals.renders),
  );
}

/** @param {Move[]} moves */
function movesCard(moves) {
  const text = words.context;
  /** @param {Move} move */
  const row = (move) => [
    time(move.created),
    move.title === null ? span('faint', text.deleted) : link(linkTo({ view: 'pages', item: move.page_id }), move.title || words.notes.untitled),
    [move.from_tier && move.from_tier !== move.to_tier && [tierBadge(move.from_tier), span('faint', ' → ')], tierBadge(move.to_tier)],
    named(words.reasons, move.reason),
    bytes(move.bytes),
  ];
  /** @type {[string, string][]} */
  const columns = [[words.common.time, 'faint optional'], [words.notes.note, 'main'], [words.notes.tier, ''], [text.reason, 'optional'], [words.common.size, 'number optional']];
  const rows = moves.slice(-MOVES_SHOWN).reverse().map((move) => ({ cells: row(move) }));
  return card({ title: text.moves, aside: moves.length > rows.length && text.lastMoves(rows.length) }, moves.length ? table(columns, rows) : empty(text.noMoves));
}
