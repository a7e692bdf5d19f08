// The live context and the last request, which only a host can show.
import { read } from './api.js';
import { legend, shareBar } from './charts.js';
import { div, h, span } from './dom.js';
import { bytes, count } from './format.js';
import { named, words } from './language.js';
import { watch } from './loading.js';
import { card } from './widgets.js';

/** @import { ContextView, Live, Screen } from './types.js' */

/** By role, in the order that a request has them. @type {Record<string, string>} */
const COLOURS = { system: 'core', user: 'outline', assistant: 'working', tool: 'strong' };

/** @param {Screen} screen */
export function liveCard({ signal, session, preferences }) {
  /** @param {Live} live */
  const draw = ({ hosted, current, last_request }) => {
    const text = words.live;
    if (!current) return h('p', { class: 'note' }, hosted ? text.notOpen : text.needsHost);
    return [viewCard('current', text.current, current), viewCard('last', text.lastRequest, last_request)];
  };
  return watch(signal, () => read('live', { sessionId: session?.session }), draw, preferences.refresh_ms).element;
}

/** @param {string} key @param {string} title @param {ContextView | null} view */
function viewCard(key, title, view) {
  const text = words.live;
  if (!view) return card({ title, size: 'half' }, div('empty', text.noRequest));
  const roles = [...new Set([...Object.keys(COLOURS), ...Object.keys(view.roles)])].filter((role) => view.roles[role]);
  /** @param {string} colour @param {string} name @param {number} number @param {number} size */
  const part = (colour, name, number, size) => ({ colour, name: `${name} ×${count(number)}`, size });
  const parts = [
    part('overhead', text.tools, view.tool_count, view.tool_bytes),
    ...roles.map((role) => part(COLOURS[role] ?? 'soft', named(text.roles, role), view.roles[role], view.role_bytes[role])),
  ];
  return card(
    { title, aside: h('span', { title: view.provider }, view.model), size: 'half' },
    div('row baseline', div('figure', bytes(view.bytes)), span('faint grow', text.messages(view.message_count)), h('code', { class: 'faint', title: `SHA-256 ${view.fingerprint}` }, view.fingerprint.slice(0, 8))),
    shareBar(parts.map(({ colour, size }) => [colour, size]), view.bytes),
    legend(parts.map(({ colour, name, size }) => [colour, name, bytes(size)])),
    h(
      'details',
      { 'data-key': key },
      h('summary', { 'data-key': `${key}-summary` }, view.truncated ? text.previewEnds : text.preview),
      h('pre', { class: 'text', tabindex: 0, 'data-key': `${key}-text` }, view.preview),
    ),
  );
}
