// The Context view: what a session holds, how that grew, and what it cost the cache.
import { read } from './api.js';
import { barChart, legend, shareBar } from './charts.js';
import { div, h, span } from './dom.js';
import { bytes, count, NONE, percent, roughly, time } from './format.js';
import { named, words } from './language.js';
import { liveCard } from './live.js';
import { watch } from './loading.js';
import { replacementPart } from './replacement.js';
import { card, empty, link, table, tierBadge, tile } from './widgets.js';

/** @import { Bar } from './charts.js' */
/** @import { Move, Overview, Render, Screen, Step } from './types.js' */

const RENDERS_SHOWN = 60;
const MOVES_SHOWN = 12;

/** @param {Screen} screen */
export function contextView(screen) {
  const { signal, session, preferences } = screen;
  // Without the time of the reply, one that holds nothing new draws nothing.
  const load = async () => ({ ...(await read('context', { session: session?.scope })), generated: undefined });
  /** @param {Overview} overview */
  const draw = (overview) => {
    const calls = overview.usage.steps.filter((step) => step.source === 'provider');
    return [
      figures(overview),
      sizeCard(calls, preferences.show_usage ? 'two-thirds' : ''),
      preferences.show_usage && cacheCard(overview, calls),
      card({ title: words.context.composition, size: 'half' }, composition(overview), replacementPart(overview, session?.scope)),
      invalidationCard(overview),
      preferences.show_ledger && movesCard(overview.residency),
    ];
  };
  return [liveCard(screen), watch(signal, load, draw, preferences.refresh_ms).element];
}

/** @param {Overview} overview */
function figures({ now, budget, composition, totals }) {
  const text = words.context;
  return [
    tile(text.occupancy, percent(now.occupancy), text.ofBudget(bytes(now.used_bytes), bytes(budget))),
    tile(text.stablePrefix, bytes(now.stable_prefix_bytes), text.ofRender(percent(now.stable_prefix_bytes / now.used_bytes))),
    tile(text.survival, percent(totals.prefix_intact_ratio), text.overRenders(totals.renders)),
    tile(text.outline, `${count(composition.outline_pages)} / ${count(composition.folded_pages)}`, text.inArchive(composition.archive_pages)),
  ];
}

/** @param {Step} call @param {number} index */
const callName = (call, index) => (call.turn === null || call.step === null ? words.context.call(index + 1) : words.context.step(call.turn, call.step));

/** @param {Step[]} calls @returns {[string, string]} */
const callEnds = (calls) => [callName(calls[0], 0), callName(calls[calls.length - 1], calls.length - 1)];

/** @param {Step[]} calls @param {string} size */
function sizeCard(calls, size) {
  const text = words.context;
  if (!calls.length) return card({ title: text.size, size }, empty(text.noUsage));
  /** @param {Step} call @param {number} index @returns {Bar} */
  const bar = (call, index) => {
    const { results, pages } = call.paged;
    const notes = [results > 0 && text.pagedResults(results, bytes(call.paged.bytes)), pages > 0 && text.archived(pages)].filter(Boolean);
    return {
      parts: [['soft', call.cache_read_tokens], ['strong', call.billed_input - call.cache_read_tokens]],
      title: [callName(call, index), text.tokens(count(call.billed_input)), ...notes].join(' · '),
      isMarked: notes.length > 0,
    };
  };
  const pagedBytes = calls.reduce((sum, call) => sum + call.paged.bytes, 0);
  return card(
    { title: text.size, aside: text.lastCall(count(calls[calls.length - 1].billed_input)), size },
    barChart(calls.map(bar), { label: text.size, format: roughly, ends: callEnds(calls) }),
    legend([['soft', text.cached], ['strong', text.uncached], ['mark', text.paging, pagedBytes > 0 && bytes(pagedBytes)]]),
  );
}

/** @param {Overview} overview @param {Step[]} calls */
function cacheCard({ usage: { totals } }, calls) {
  const text = words.context;
  if (totals.hit_ratio === null || !calls.length) return card({ title: text.cache, size: 'third' }, empty(text.noCache));
  /** @param {Step} call @param {number} index @returns {Bar} */
  const bar = (call, index) => ({ parts: [['soft', call.hit_ratio ?? 0]], title: `${callName(call, index)} · ${percent(call.hit_ratio)}` });
  const sums = /** @type {const} */ ([[text.cacheRead, totals.cache_read], [text.cacheWrite, totals.cache_write], [text.uncached, totals.uncached_input]]);
  return card(
    { title: text.cache, aside: text.calls(totals.calls), size: 'third' },
    div('row', div('figure grow', percent(totals.hit_ratio)), h('dl', { class: 'sums' }, sums.map(([name, sum]) => div('', h('dt', {}, name), h('dd', {}, roughly(sum)))))),
    barChart(calls.map(bar), { label: text.cache, format: percent, ends: callEnds(calls), top: 1 }),
  );
}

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
  const [text, shown] = [words.context, renders.slice(-RENDERS_SHOWN)];
  if (!shown.length) return card({ title: text.invalidations, size: 'half' }, empty(text.noRenders));
  /** @param {Render} render @returns {Bar} */
  const bar = (render) => ({
    parts: [[render.prefix_intact ? 'working' : 'broken', render.invalidated_bytes]],
    title: `${text.render(render.generation)} · ${bytes(render.invalidated_bytes)} · ${render.prefix_intact ? text.intact : text.broken}`,
  });
  const mean = totals.invalidated_bytes_mean === null ? NONE : bytes(totals.invalidated_bytes_mean);
  return card(
    { title: text.invalidations, aside: text.mean(mean), size: 'half' },
    barChart(shown.map(bar), { label: text.invalidations, format: bytes, ends: [text.render(shown[0].generation), text.render(shown[shown.length - 1].generation)] }),
    legend([['working', text.intact], ['broken', text.broken]]),
  );
}

/** @param {Move[]} moves */
function movesCard(moves) {
  const text = words.context;
  /** @param {Move} move */
  const row = (move) => [
    time(move.created),
    move.title === null ? span('faint', text.deleted) : link(`#pages/${move.page_id}`, move.title || words.pages.untitled),
    [move.from_tier && move.from_tier !== move.to_tier && [tierBadge(move.from_tier), span('faint', ' → ')], tierBadge(move.to_tier)],
    named(words.reasons, move.reason),
    bytes(move.bytes),
  ];
  /** @type {[string, string][]} */
  const columns = [[words.common.time, 'faint optional'], [words.pages.page, 'main'], [words.pages.tier, ''], [text.reason, 'optional'], [words.common.size, 'number optional']];
  return card({ title: text.moves }, moves.length ? table(columns, moves.slice(-MOVES_SHOWN).reverse().map(row)) : empty(text.noMoves));
}
