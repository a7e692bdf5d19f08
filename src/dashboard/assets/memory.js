// The Memory view: topics, the inbox and conflicts of one workspace and of global memory.
import { hostSession, read, write } from './api.js';
import { div, h, span } from './dom.js';
import { count } from './format.js';
import { words } from './language.js';
import { act, announce, refreshAll, watch } from './loading.js';
import { activityTiles } from './memory-activity.js';
import { actionButton, card, confirmButton, empty, link, pager, refreshButton, searchBox, select, toggle } from './widgets.js';

/** @import { Fact, Memory, Screen, Topic } from './types.js' */

const LEAST_REFRESH_MS = 12_000;
/** A dream may wait for a model, several times. */
const DREAM_TIMEOUT_MS = 300_000;
const ROWS = 50;
/** Kept while a topic is open. With no workspace chosen, the API takes that of the session or of its own folder. */
const place = { workspace: /** @type {string | undefined} */ (undefined), query: '' };

/** @param {object} [input] */
const here = (input) => ({ workspace: place.workspace, sessionId: hostSession, input });

/** @param {Screen} screen */
export function memoryView(screen) {
  if (screen.item) return topicDetail(screen, screen.item);
  const { signal, preferences } = screen;
  const everyMs = preferences.refresh_ms && Math.max(preferences.refresh_ms, LEAST_REFRESH_MS);
  /** Parts that load at the same moment share one request. @type {Promise<Memory> | undefined} */
  let pending;
  const overview = () => {
    queueMicrotask(() => (pending = undefined));
    return (pending ??= read('memory', here()));
  };

  const head = watch(signal, overview, (memory) => [toolbar(screen, memory), activityTiles(memory.status)], everyMs);
  /** The head reports a failed overview. @returns {Promise<{ hits: Fact[] } | Memory | null>} */
  const load = async () => (place.query ? { hits: await read('search_memory', here({ query: place.query })) } : overview().catch(() => null));
  const body = watch(signal, load, (found) => found && ('hits' in found ? hits(found.hits) : contents(found)), everyMs);
  const search = searchBox(words.memory.search, place.query, (query) => ((place.query = query), body.reload()));
  return [head.element, card({ title: words.memory.stored, size: 'two-thirds top' }, div('row', search), body.element), noteCard()];
}

/** @param {Screen} screen @param {Memory} memory */
function toolbar(screen, { enabled, status, workspaces }) {
  const text = words.memory;
  const labels = { ...(status.workspace ? {} : { '': text.noWorkspace }), ...Object.fromEntries(workspaces.map((id) => [id, id])) };
  const picker = select(labels, status.workspace ?? '', { 'aria-label': text.scopes.workspace, 'data-key': 'workspace' });
  picker.addEventListener('change', () => ((place.workspace = picker.value || undefined), refreshAll()));
  const power = toggle('memory', enabled, (isOn) => screen.configure('memory', { enabled: isOn }));
  const dream = async () => announce(text.dreamt((await write('dream', here(), DREAM_TIMEOUT_MS)).processed));
  return [
    div('row wrap toolbar', h('label', { class: 'row grow' }, power, text.enabled), picker, enabled && actionButton('dream', text.dream, dream, 'primary'), refreshButton()),
    !enabled && h('p', { class: 'note' }, text.isOff),
  ];
}

/** @param {Fact[]} facts */
const hits = (facts) => (facts.length ? factList(facts, true) : empty(words.common.noHits));

/** @param {Memory} memory */
function contents({ topics, inbox, conflicts, status }) {
  const text = words.memory;
  if (!topics.length) return empty(text.none, 'jiyi-index add "Run the tests with cargo nextest."');
  /** @param {string} title @param {number} total @param {HTMLElement} list */
  const group = (title, total, list) => total > 0 && h('section', { 'aria-label': title }, h('h3', {}, title, span('faint', ` ${count(total)}`)), list);
  const scopes = /** @type {const} */ (['workspace', 'global']).map((scope) => {
    const own = topics.filter((topic) => topic.scope === scope);
    return group(text.topicsOf[scope], own.length, h('ul', { class: 'list' }, own.map(topicRow)));
  });
  return [group(text.conflicts, status.conflicts, factList(conflicts, true)), scopes, group(text.inbox, status.inbox, factList(inbox, true))];
}

/** @param {{ scope: string, topic: string }} topic */
const topicAddress = ({ scope, topic }) => `#memory/${new URLSearchParams({ scope, topic })}`;

/** @param {Topic} topic */
function topicRow(topic) {
  const head = div('row', div('grow', link(topicAddress(topic), topic.title, 'clip')), span('faint', words.memory.facts(topic.facts)));
  return h('li', {}, head, topic.description && div('faint clip', topic.description));
}

/** @param {Fact[]} facts @param {boolean} showsTopic */
function factList(facts, showsTopic) {
  const text = words.memory;
  /** @param {Fact} fact */
  const row = (fact) => {
    const forget = async () => (await write('forget', here({ scope: fact.scope, id: fact.id })), announce(text.forgotten));
    const origin = showsTopic && [span('badge', text.scopes[fact.scope]), h('a', { href: topicAddress(fact) }, fact.topic)];
    const about = div('row wrap faint', origin, fact.date);
    return h('li', { class: 'row' }, div('grow', div('prose', fact.text), about), confirmButton(`${fact.scope}-${fact.id}`, text.forget, forget));
  };
  return h('ul', { class: 'list' }, facts.map(row));
}

function noteCard() {
  const text = words.memory;
  const note = h('textarea', { rows: 4, required: true, placeholder: text.noteExample, 'aria-label': text.note });
  const topic = h('input', { placeholder: text.topic, 'aria-label': text.topic, maxlength: 200 });
  const scope = select(text.scopes, 'workspace', { class: 'grow', 'aria-label': text.scope });
  const form = h('form', { class: 'stack' }, note, topic, div('row', scope, h('button', {}, text.remember)));
  const remember = async () => {
    await write('remember', here({ text: note.value, topic: topic.value, scope: scope.value }));
    note.value = '';
    announce(text.remembered);
  };
  form.addEventListener('submit', (event) => (event.preventDefault(), act(form, remember)));
  return card({ title: text.addNote, size: 'third top' }, form);
}

/** @param {Screen} screen @param {string} item */
function topicDetail({ signal }, item) {
  const [text, name] = [words.memory, Object.fromEntries(new URLSearchParams(item))];
  let offset = 0;
  const forgetAll = async () => (await write('forget', here(name)), announce(text.forgotten), (location.hash = '#memory'));
  /** @param {{ title: string, path: string, facts: Fact[] }} topic */
  const draw = ({ title, path, facts }) =>
    card(
      { title, aside: confirmButton('topic', text.forgetTopic, forgetAll) },
      h('code', { class: 'faint' }, path),
      factList(facts.slice(offset, offset + ROWS), false),
      pager({ offset, size: ROWS, total: facts.length }, (to) => ((offset = to), detail.reload())),
    );
  const detail = watch(signal, async () => ({ offset, ...(await read('topic', here(name))) }), draw);
  return [link('#memory', `← ${words.views.memory}`, 'back'), detail.element];
}
