// The Memory view: what waits for review, and the topics and inbox of one workspace and of global memory.
import { actionButton, submitButton } from './actions.js';
import { address, amend } from './address.js';
import { div, h, span } from './dom.js';
import { factRow, setAsideRow, topicDetail, topicLink } from './facts.js';
import { count } from './format.js';
import { drafted, draftOf, dropDraft, form, searchBox, select, settingSwitch } from './forms.js';
import { words } from './language.js';
import { use } from './loading.js';
import { activityTiles, dreamCard, dreamReport, waitingTurnsCard } from './memory-activity.js';
import { bestHits, card, details, empty, link, list, listPart, loaded, newestOf, refreshButton } from './widgets.js';
import { inWorkspace, LEAST_REFRESH_MS, nameOf, ownerOf, useWorkspace, workspaceMenu } from './workspace.js';

/** @import { Child, Fact, Memory, Review, Some, Topic, View, Workspace } from './types.js' */
/** @import { Choice } from './workspace.js' */

/** A dream may wait for a model, several times. */
const DREAM_TIMEOUT_MS = 300_000;
/** As many as the API sends at a time. */
const REVIEW_ROWS = 10;
const MAX_TOPIC_CHARS = 200;

/** @type {View} */
export const memoryView = (settings) =>
  loaded(useWorkspace(), (choice) => (address.topic ? h('div', { key: 'topic', class: 'contents' }, topicDetail(choice.current)) : overview(choice, settings.memory.enabled === true)));

/** @param {Choice} choice @param {boolean} isOn */
function overview(choice, isOn) {
  const text = words.memory;
  /** @type {Memory | undefined} */
  const memory = use('memory', inWorkspace(), { leastMs: LEAST_REFRESH_MS });
  const waiting = listPart(REVIEW_ROWS);
  const setAside = listPart(REVIEW_ROWS, 'inner');
  /** @type {Review | undefined} */
  const review = use('review', inWorkspace(), { part: { waiting: waiting.offset, set_aside: setAside.offset }, leastMs: LEAST_REFRESH_MS });
  const dream = actionButton(words.dream.now, { action: 'dream', fields: inWorkspace(), timeoutMs: DREAM_TIMEOUT_MS, report: dreamReport });
  const power = h('label', { class: 'row grow' }, settingSwitch('memory', 'enabled', isOn), text.enabled);
  const reviewCard = review && factsCard(text.review, review.waiting, factRow, waiting);
  const setAsideCard = review && factsCard(text.setAside, review.set_aside, setAsideRow, setAside);
  return [
    div('row wrap toolbar', power, workspaceMenu(choice), isOn && dream, refreshButton()),
    !isOn && h('p', { class: 'note' }, text.isOff),
    isOn && choice.current?.enabled === false && h('p', { class: 'note' }, text.isOffHere),
    memory && activityTiles(memory.status),
    div('stack two-thirds', reviewCard, storedCard(memory, choice.current), setAsideCard),
    div('stack third', newFactCard(choice.current, isOn), review && waitingTurnsCard(review.turns), review?.last_dreams.map((pass) => dreamCard(pass, choice.current))),
  ];
}

/** @param {{ title: string, about: string }} head @param {Some<Fact>} found @param {(fact: Fact) => Child} row @param {ReturnType<typeof listPart>} part */
const factsCard = (head, { rows, total }, row, part) => total > 0 && card({ ...head, aside: count(total) }, list(rows.map(row)), part.pager(total));

/** @param {Memory} [memory] @param {Workspace} [workspace] */
function storedCard(memory, workspace) {
  const text = words.memory;
  const query = address.q?.trim();
  const content = query
    ? loaded(use('search_memory', inWorkspace(), { part: { query }, leastMs: LEAST_REFRESH_MS }), (facts) => bestHits(facts.map(factRow)))
    : loaded(memory, (memory) => contents(memory, workspace));
  return card({ title: text.stored }, div('row', searchBox(text.search, address.q, (q) => amend({ q }))), content);
}

/** @param {Memory} memory @param {Workspace} [workspace] */
function contents({ topics, inbox, conflicts, status }, workspace) {
  const text = words.memory;
  if (!topics.length) return empty(text.none, `jiyi-index add${workspace ? '' : ' --scope global'} "Run the tests with cargo nextest."`);
  /** @param {string} title @param {number} total @param {Child[]} rows @param {string} [about] */
  const group = (title, total, rows, about) =>
    rows.length > 0 && h('section', { 'aria-label': title }, h('h3', {}, title, span('faint', ` ${count(total)}`), about && h('small', {}, about)), list(rows), newestOf(rows.length, total));
  /** @param {string} title @param {string} scope */
  const topicsOf = (title, scope) => {
    const rows = topics.filter((topic) => topic.scope === scope).map(topicRow);
    return group(title, rows.length, rows);
  };
  return [
    group(text.conflicts, status.conflicts, conflicts.map(factRow)),
    workspace && topicsOf(text.topicsOf(nameOf(workspace)), 'workspace'),
    topicsOf(text.globalTopics, 'global'),
    group(text.inbox, status.inbox, inbox.map(factRow), text.inboxAbout),
  ];
}

/** @param {Topic} topic */
function topicRow(topic) {
  const head = div('row', div('grow', link(topicLink(topic), topic.title, 'title')), details(words.memory.facts(topic.facts)));
  return h('li', { key: topic.topic }, head, topic.description && div('faint clip', topic.description));
}

/** @param {Workspace | undefined} workspace @param {boolean} isOn */
function newFactCard(workspace, isOn) {
  const text = words.memory;
  if (!isOn) return card({ title: text.addFact }, h('p', { class: 'faint' }, text.cannotAdd));
  const fact = draftOf('new fact');
  const chosenScope = draftOf('new fact scope');
  const scope = workspace ? (chosenScope ?? 'workspace') : 'global';
  const owner = ownerOf(scope, workspace);
  // The next fact starts in this project again, so that none reaches every project by mistake.
  const done = () => (dropDraft('new fact', fact), dropDraft('new fact scope', chosenScope));
  const remember = { action: 'remember', fields: inWorkspace({ text: fact, topic: draftOf('new fact topic'), scope }), done, report: () => text.remembered(owner) };
  const choices = { ...(workspace && { workspace: text.thisProject }), global: text.everyProject };
  const scopes = select(Object.entries(choices), { ...drafted('new fact scope'), value: scope, class: 'grow', 'aria-label': text.scope });
  return card(
    { title: text.addFact, about: owner },
    form(
      'stack',
      h('textarea', { rows: 4, required: true, placeholder: text.factExample, 'aria-label': text.fact, ...drafted('new fact') }),
      h('input', { placeholder: text.topic, 'aria-label': text.topic, maxlength: MAX_TOPIC_CHARS, ...drafted('new fact topic') }),
      div('row', scopes, submitButton(text.remember, remember)),
    ),
  );
}
