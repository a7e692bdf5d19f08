// The Savings view: bytes kept out of the context, by day and by tool, and the saved outputs.
import { address, amend, linkTo } from './address.js';
import { barChart, legend, shareBar } from './charts.js';
import { div, h } from './dom.js';
import { bytes, count, day, NONE, percent, shortened, time } from './format.js';
import { searchBox } from './forms.js';
import { words } from './language.js';
import { use } from './loading.js';
import { outputDetail } from './output.js';
import { backLink, card, empty, link, listPart, loaded, table, tile } from './widgets.js';

/** @import { Bar } from './charts.js' */
/** @import { ListedOutput, OutputList, Savings, Totals, View } from './types.js' */

const ROWS = 15;
const TITLE_CHARS = 160;
/** Each refresh reads the whole statistics log. */
const LEAST_REFRESH_MS = 5000;

/** What a share of savings is taken of. @param {Totals} totals */
const handled = (totals) => totals.bytes_in + totals.bytes_paged_out;

/** @type {View} */
export function savingsView() {
  if (address.item) return h('div', { key: address.item, class: 'contents' }, backLink(linkTo({ view: 'savings' }), words.views.savings), outputDetail(address.item));
  return [loaded(use('savings', {}, { leastMs: LEAST_REFRESH_MS }), totals), outputsCard()];
}

/** @param {Savings} savings */
function totals({ total, tools, days }) {
  const text = words.savings;
  if (!tools.length) return div('card', empty(text.none, 'rtk-compress -- cargo test'));
  const tiles = [
    tile({ title: text.saved }, bytes(total.bytes_saved), text.ofOutput(percent(total.bytes_saved / handled(total)), bytes(handled(total)))),
    total.compacted > 0 && tile({ title: text.compressed }, count(total.compacted), text.ofCalls(total.calls)),
    total.bytes_paged_out > 0 && tile({ title: text.pagedOut }, bytes(total.bytes_paged_out), text.pagedOutDetail),
    total.bytes_read_back > 0 && tile({ title: text.readBack }, bytes(total.bytes_read_back), text.readBackDetail),
  ];
  return [
    div('tiles', tiles),
    daysCard(days),
    toolsCard(tools),
  ];
}

/** @param {Totals[]} days */
function daysCard(days) {
  const text = words.savings;
  const today = days[days.length - 1];
  /** @param {Totals} totals @returns {Bar} */
  const bar = (totals) => ({
    isPartial: totals === today,
    parts: [['strong', totals.bytes_in - totals.bytes_out], ['working', totals.bytes_paged_out], ['negative', -totals.bytes_read_back]],
    title: `${totals === today ? text.todaySoFar : day(totals.name)} · ${text.saved} ${bytes(totals.bytes_saved)} · ${text.readBack} ${bytes(totals.bytes_read_back)}`,
  });
  return card(
    { title: text.byDay, size: 'half' },
    barChart(days.map(bar), { label: text.byDay, format: bytes, ends: [day(days[0].name), day(today.name)] }),
    legend([['strong', words.session.folded], ['working', text.pagedOut], ['negative', text.readBack], ['partial', text.todaySoFar]]),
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
    div('row', shareBar([['strong', tool.bytes_saved]], handled(tool)), percent(tool.bytes_saved / handled(tool))),
    tool.bytes_paged_out ? bytes(tool.bytes_paged_out) : NONE,
  ];
  /** @type {[string, string][]} */
  const columns = [[text.tool, 'main'], [text.calls, 'number optional'], [text.saved, 'number'], [text.share, 'number'], [text.pagedOut, 'number optional']];
  return card({ title: text.byTool, size: 'half' }, h('div', { class: 'scroll', tabindex: 0 }, table(columns, tools.map((tool) => ({ key: tool.name, cells: row(tool) })))));
}

function outputsCard() {
  const text = words.savings;
  const part = listPart(ROWS);
  const filter = address.q?.trim();
  /** @type {[string, string][]} */
  const columns = [[text.command, 'main wraps'], ['ID', 'faint optional'], [text.lastUsed, 'faint optional'], [words.common.size, 'number']];
  /** @param {ListedOutput} output */
  const row = (output) => [
    link(linkTo({ view: 'savings', item: output.id }), h('code', {}, shortened(output.title, TITLE_CHARS))),
    h('code', {}, output.id),
    time(output.last_used),
    output.bytes === null ? NONE : bytes(output.bytes),
  ];
  /** @param {OutputList} found */
  const draw = ({ total, outputs }) => [
    total ? table(columns, outputs.map((output) => ({ key: output.id, cells: row(output) }))) : empty(filter ? words.common.noHits : text.noOutputs),
    part.pager(total),
  ];
  const found = use('outputs', {}, { part: { filter, offset: part.offset, limit: ROWS }, leastMs: LEAST_REFRESH_MS });
  return card({ title: text.outputs, aside: searchBox(text.filter, address.q, (q) => amend({ q, offset: undefined })) }, loaded(found, draw));
}
