// Remembered facts: where each came from, what can be done with it, and a topic's view.
import { actionButton, confirmButton, submitButton } from './actions.js';
import { address, linkTo, linkWith } from './address.js';
import { div, h, span } from './dom.js';
import { count, date } from './format.js';
import { drafted, draftOf, dropDraft, form, setDraft } from './forms.js';
import { named, words } from './language.js';
import { landing } from './lines.js';
import { use } from './loading.js';
import { marked } from './marks.js';
import { hostName } from './sessions.js';
import { backLink, card, details, empty, link, list, listPart, loaded } from './widgets.js';
import { inWorkspace, ownerOf } from './workspace.js';

/** @import { Child, Fact, TopicDetail, Workspace } from './types.js' */

const ROWS = 50;

/** @param {{ scope: string, topic: string }} topic */
export const topicLink = ({ scope, topic }) => linkWith({ scope, topic, inner: undefined, fact: undefined, mark: undefined });

/** @param {Fact} fact @param {Child} content */
function item(fact, content) {
  const attributes = { key: `${fact.scope} ${fact.topic} ${fact.id}`, class: 'row wrap', ...(fact.id === address.fact && landing()) };
  return h('li', attributes, content);
}

/** @param {Fact} fact @param {Child} buttons */
function rowWith(fact, buttons) {
  const text = words.memory;
  const doubt = fact.reason ?? (fact.guess ? 'guess' : fact.trust);
  const source = [named(text.sources, fact.source), fact.host && ` (${hostName(fact.host)})`];
  const about = details(
    doubt && doubt !== 'trusted' && span('badge caution', named(text.doubts, doubt)),
    !address.topic && [`${text.scopes[fact.scope]} / `, fact.guess ? fact.topic : link(topicLink(fact), fact.topic)],
    fact.session ? link(linkTo({ view: 'session', session: fact.session }), source) : source,
    fact.date && date(fact.date),
  );
  const evidence = [fact.twin && text.twin(fact.twin), fact.quote && fact.quote !== fact.text && text.quote(fact.quote)];
  const content = div('grow wide', div('prose', marked(fact.text)), evidence.map((line) => line && div('faint', line)), about);
  return item(fact, [content, div('row tight', buttons)]);
}

/** A fact that is in use or in doubt. While it has a draft, it is being edited. @param {Fact} fact */
export function factRow(fact) {
  const text = words.memory;
  const { id, scope } = fact;
  const draft = `fact ${address.workspace} ${scope} ${id}`;
  if (draftOf(draft) !== undefined) return item(fact, editor(fact, draft));
  const edit = h('button', { type: 'button', class: 'quiet', onclick: () => setDraft(draft, fact.text) }, text.edit);
  /** @param {'keep' | 'drop'} verdict */
  const judge = (verdict) => actionButton(text.verdicts[verdict], { action: 'judge', fields: inWorkspace({ id, verdict }), report: () => text.judged[verdict] });
  const forget = actionButton(text.forget, { action: 'set_aside', fields: inWorkspace({ scope, ids: [id] }), report: () => text.wasSetAside }, { class: 'quiet' });
  return rowWith(fact, [edit, fact.reason || fact.guess ? [judge('keep'), judge('drop')] : forget]);
}

/** @param {Fact} fact @param {string} draft */
function editor({ id, scope }, draft) {
  const text = words.memory;
  const typed = draftOf(draft);
  const close = () => dropDraft(draft, typed);
  const save = { action: 'correct', fields: inWorkspace({ scope, id, text: typed }), done: close, report: () => text.corrected };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => event.key === 'Escape' && !event.isComposing && close();
  const field = h('textarea', { rows: 3, required: true, autofocus: true, 'aria-label': text.editing, onkeydown, ...drafted(draft) });
  return form('stack grow', field, div('row', submitButton(text.save, save), h('button', { type: 'button', onclick: close }, words.common.cancel)));
}

/** @param {string} label @param {string} scope @param {Fact[]} facts */
function eraseButton(label, scope, facts) {
  const erase = { action: 'erase', fields: inWorkspace({ scope, ids: facts.map(({ id }) => id) }), report: () => words.memory.erased };
  return confirmButton(label, erase, words.memory.confirmErase);
}

/** @param {Fact} fact */
export function setAsideRow(fact) {
  const text = words.memory;
  const bringBack = actionButton(text.bringBack, { action: 'bring_back', fields: inWorkspace({ id: fact.id }), report: () => text.broughtBack });
  return rowWith(fact, [bringBack, eraseButton(text.erase, fact.scope, [fact])]);
}

/** @param {Workspace} [workspace] */
export function topicDetail(workspace) {
  const text = words.memory;
  const { scope = '', topic = '' } = address;
  const owner = ownerOf(scope, workspace);
  const back = linkWith({ scope: undefined, topic: undefined, inner: undefined, fact: undefined, mark: undefined });
  /** @param {TopicDetail | null} found */
  function draw(found) {
    if (!found) return card({ title: topic, about: owner }, empty(text.emptyTopic));
    const { title, path, facts, set_aside: setAside } = found;
    const wanted = Math.max(0, facts.findIndex(({ id }) => id === address.fact));
    const part = listPart(ROWS, 'inner', wanted - (wanted % ROWS));
    const forgetAll = { action: 'set_aside', fields: inWorkspace({ scope, ids: facts.map(({ id }) => id) }), report: () => text.topicSetAside(title, owner) };
    const head = { title, about: `${owner} · ${text.facts(facts.length)}`, aside: facts.length > 0 && confirmButton(text.forgetTopic, forgetAll) };
    const content = facts.length ? [list(part.of(facts).map(factRow)), part.pager(facts.length), h('code', { class: 'faint' }, path)] : empty(text.emptyTopic);
    const eraseAll = setAside.length > 1 ? eraseButton(text.eraseAll, scope, setAside) : count(setAside.length);
    return [card(head, content), setAside.length > 0 && card({ ...text.setAside, aside: eraseAll }, list(setAside.map(setAsideRow)))];
  }
  return [backLink(back, words.views.memory), loaded(use('topic', inWorkspace({ scope, topic }), { mayBeGone: true }), draw)];
}
