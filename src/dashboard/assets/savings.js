// The Savings view: bytes kept out of the context, by day and by tool, and the saved outputs.
import { read } from './api.js';
import { barChart, legend, shareBar } from './charts.js';
import { div, h } from './dom.js';
import { bytes, count, day, NONE, percent, time } from './format.js';
import { words } from './language.js';
import { watch } from './loading.js';
import { outputDetail } from './output.js';
import { card, empty, link, pager, searchBox, table, tile } from './widgets.js';

/** @import { Bar } from './charts.js' */
/** @import { ListedOutput, Savings, Screen, Totals } from './types.js' */

const ROWS = 15;
/** Each refresh reads the whole statistics log. */
const LEAST_REFRESH_MS = 10_000;
/** Kept while an output is open, so that going back finds the list as it was. */
const place = { filter: '', offset: 0 };

/** @param {Screen} screen */
export function savingsView(screen) {
  if (screen.item) return outputDetail(screen, screen.item);
  const everyMs = screen.preferences.refresh_ms && Math.max(screen.preferences.refresh_ms, LEAST_REFRESH_MS);
  return [watch(screen.signal, () => read('savings'), totals, everyMs).element, outputsCard(screen, everyMs)];
}

/** @param {Savings} savings */
function totals({ total, tools, days }) {
  const text = words.savings;
  if (!tools.length) return div('card', empty(text.none, 'rtk-compress -- cargo test'));
  return [
    tile(text.saved, bytes(total.bytes_saved), text.ofOutput(percent(total.bytes_saved / total.bytes_in), bytes(total.bytes_in))),
    tile(text.compressed, count(total.compacted), text.ofCalls(total.calls)),
    tile(text.pagedOut, bytes(total.bytes_paged_out), text.pagedOutDetail),
    tile(text.readBack, bytes(total.bytes_read_back), text.readBackDetail),
    daysCard(days),
    toolsCard(tools),
  ];
}

/** @param {Totals[]} days */
function daysCard(days) {
  const text = words.savings;
  /** @param {Totals} totals @returns {Bar} */
  const bar = (totals) => ({
    parts: [['strong', totals.bytes_saved], ['working', totals.bytes_paged_out]],
    title: `${day(totals.name)} · ${text.saved} ${bytes(totals.bytes_saved)} · ${text.pagedOut} ${bytes(totals.bytes_paged_out)}`,
  });
  return card(
    { title: text.byDay, size: 'half' },
    barChart(days.map(bar), { label: text.byDay, format: bytes, ends: [day(days[0].name), day(days[days.length - 1].name)] }),
    legend([['strong', text.saved], ['working', text.pagedOut]]),
  );
}

/** @param {Totals[]} tools */
function toolsCard(tools) {
  const text = words.savings;
  /** @param {Totals} tool */
  const row = (tool) => [
    h('code', {}, tool.name || NONE),
    count(tool.calls),
    bytes(tool.bytes_saved),
    div('row', shareBar([['strong', tool.bytes_saved]], tool.bytes_in), percent(tool.bytes_saved / tool.bytes_in)),
    tool.bytes_paged_out ? bytes(tool.bytes_paged_out) : NONE,
  ];
  /** @type {[string, string][]} */
  const columns = [[text.tool, 'main'], [text.calls, 'number optional'], [text.saved, 'number'], [text.share, 'number'], [text.pagedOut, 'number optional']];
  return card({ title: text.byTool, size: 'half' }, h('div', { class: 'scroll', tabindex: 0, 'data-key': 'tools' }, table(columns, tools.map(row))));
}

/** @param {Screen} screen @param {number} everyMs */
function outputsCard({ signal }, everyMs) {
  const text = words.savings;
  /** @type {[string, string][]} */
  const columns = [[text.command, 'main'], ['ID', 'faint optional'], [text.lastUsed, 'faint optional'], [words.common.size, 'number']];
  /** @param {ListedOutput} output */
  const row = (output) => [
    link(`#savings/${output.id}`, h('code', {}, output.command || output.tool || output.id)),
    h('code', {}, output.id),
    time(output.last_used),
    output.bytes === null ? NONE : bytes(output.bytes),
  ];
  /** @param {{ total: number, offset: number, outputs: ListedOutput[] }} found */
  const draw = (found) => {
    if (!found.total) return empty(place.filter ? words.common.noHits : text.noOutputs);
    return [table(columns, found.outputs.map(row)), pager({ ...found, size: ROWS }, (offset) => go({ offset }))];
  };
  const load = async () => ({ offset: place.offset, ...(await read('outputs', { input: { ...place, limit: ROWS } })) });
  const list = watch(signal, load, draw, everyMs);
  /** @param {Partial<typeof place>} change */
  const go = (change) => (Object.assign(place, change), list.reload());
  return card({ title: text.outputs, aside: searchBox(text.filter, place.filter, (filter) => go({ filter, offset: 0 })) }, list.element);
}
