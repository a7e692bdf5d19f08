// What a model was sent of an output, beside its original. Choosing a range in a marker shows those lines.
import { address, linkTo } from './address.js';
import { legend } from './charts.js';
import { div, h } from './dom.js';
import { bytes, percent } from './format.js';
import { words } from './language.js';
import { jumpTo } from './lines.js';
import { NEVER, use } from './loading.js';
import { reader } from './reader.js';
import { card, empty, link, loaded } from './widgets.js';

/** @import { Child, Output, SentLine } from './types.js' */

/** @param {string} id */
export function outputDetail(id) {
  const text = words.output;
  /** @param {Output | null} output */
  const draw = (output) => {
    if (!output) return div('card', empty(words.reader.gone));
    const { sent } = output;
    const session = address.view !== 'session' && output.session && link(linkTo({ view: 'session', session: output.session }), text.toSession);
    const heading = div('headline', h('h2', {}, h('code', {}, output.title)), div('row wrap', session, h('code', { class: 'faint' }, `vctx-page read ${output.id}`)));
    const key = sent && sent.folds.length > 0 && legend([['tint', text.folded]]);
    return [
      heading,
      sent ? sentCard(sent, output.bytes) : h('p', { class: 'note' }, text.nothingSent),
      card({ title: text.original, aside: [key, bytes(output.bytes)], size: sent ? 'half top' : '' }, reader({ id: output.id }, sent?.folds)),
    ];
  };
  const ofSession = address.view === 'session' ? address.session : undefined;
  return loaded(use('output', { session: ofSession, input: { id } }, { leastMs: NEVER, mayBeGone: true }), draw);
}

/** @param {NonNullable<Output['sent']>} sent @param {number} originalBytes */
function sentCard(sent, originalBytes) {
  const text = words.output;
  return card(
    { title: text.sent, aside: text.smaller(bytes(sent.bytes), percent(1 - sent.bytes / originalBytes)), size: 'half top' },
    h('div', { class: 'lines', tabindex: 0 }, sent.lines.map((line) => div('line', h('span', {}, withMarkers(line))))),
    h('p', { class: 'faint' }, text.sentAbout),
  );
}

/** @param {SentLine} line @returns {Child} */
const withMarkers = (line) =>
  line.map((piece) => (typeof piece === 'string' ? piece : h('button', { type: 'button', class: 'marker', onclick: () => jumpTo(piece.line) }, piece.text)));
