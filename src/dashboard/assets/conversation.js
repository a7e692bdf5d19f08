// A saved conversation as a chat, with its prompts and changed files beside it.
import { address, amend, linkWith } from './address.js';
import { div, h, span } from './dom.js';
import { useFind } from './find.js';
import { count } from './format.js';
import { words } from './language.js';
import { jumpTo } from './lines.js';
import { NEVER, use } from './loading.js';
import { wordsToMark } from './marks.js';
import { messages } from './messages.js';
import { reader } from './reader.js';
import { redraw } from './redraw.js';
import { hostName } from './sessions.js';
import { card, empty, link, loaded, panel } from './widgets.js';

/** @import { Child, Conversation, Session, TextName } from './types.js' */

/** A prompt counts as the one being read once it is above this share of the window. */
const READING_HEIGHT = 0.55;

/** The first line of the prompt that is being read. */
let reading = 0;

addEventListener('scroll', () => {
  const prompts = /** @type {HTMLElement[]} */ ([...document.querySelectorAll('.message.prompt')]);
  const passed = prompts.findLast((prompt) => prompt.getBoundingClientRect().top < innerHeight * READING_HEIGHT);
  const line = Number((passed ?? document.querySelector('.message'))?.getAttribute('data-first') ?? 0);
  if (line === reading) return;
  reading = line;
  redraw();
  queueMicrotask(followInOutline);
});

/** Scrolls the outline alone, where `scrollIntoView` would move the page too. */
function followInOutline() {
  const row = /** @type {HTMLElement | null} */ (document.querySelector('.entry[aria-current]'));
  const list = row?.closest('.scroll');
  if (!row || !list) return;
  const isShown = row.offsetTop >= list.scrollTop && row.offsetTop + row.offsetHeight <= list.scrollTop + list.clientHeight;
  if (!isShown) list.scrollTop = row.offsetTop - list.clientHeight / 2;
}

/** @param {Session} session @param {string} id @param {Child} outputs The panel of its saved outputs. */
export function conversationView(session, id, outputs) {
  const text = words.chat;
  /** @type {TextName} */
  const name = { id, size: session.lines };
  if (address.raw) return card({ title: text.title, aside: link(linkWith({ raw: undefined }), text.asChat) }, reader(name));
  const { target, box, steps } = useFind(name, text.find);
  /** @type {Conversation | null | undefined} */
  const conversation = use('conversation', { input: { id } }, { part: { line: target }, revision: session.lines, leastMs: NEVER, mayBeGone: true });
  if (conversation === null) return div('card', empty(words.reader.gone));

  /** @param {Conversation} conversation */
  const draw = ({ messages: all, earlier, later }) => [
    earlier && moreButton(text.earlier(earlier.count), earlier.line),
    h('ol', { class: 'chat' }, messages(all, { text: name, agent: session.host ? hostName(session.host) : text.agent, target, isSearching: wordsToMark().length > 0 })),
    later && moreButton(text.later(later.count), later.line),
  ];
  const ends = conversation && [endButton(text.start, conversation.start), endButton(text.end, conversation.end)];
  const tools = div('chat-tools', div('row', box, div('row tight', ends)), steps);
  const footer = div('chat-end', h('code', {}, `vctx-page read ${id} --talk`), link(linkWith({ raw: '1' }), text.asText));
  return [
    h('aside', { class: 'beside' }, conversation && [outline(conversation), files(conversation)], outputs),
    h('section', { class: 'card reading', 'aria-label': text.title }, tools, loaded(conversation, draw), conversation && footer),
  ];
}

/** Unlike a step to a match, it leaves no words marked. @param {number} line */
function goTo(line) {
  amend({ mark: undefined });
  jumpTo(line);
}

/** @param {string} label @param {number} line */
const endButton = (label, line) => h('button', { type: 'button', onclick: () => goTo(line) }, label);

/** @param {string} label @param {number} line */
const moreButton = (label, line) => h('button', { type: 'button', class: 'quiet more-messages', onclick: () => goTo(line) }, label);

/** @param {Conversation} conversation */
function outline({ prompts }) {
  const current = prompts.findLast((prompt) => prompt.line <= reading) ?? prompts[0];
  /** @param {Conversation['prompts'][number]} prompt @param {number} index */
  const row = (prompt, index) => {
    // What the user typed while the agent worked is part of the same turn.
    const turn = prompt.turn !== prompts[index - 1]?.turn && count(prompt.turn);
    const attributes = { type: 'button', class: 'entry', 'aria-current': prompt === current && 'step', onclick: () => goTo(prompt.line) };
    return h('li', { key: prompt.line }, h('button', attributes, span('faint', turn), h(prompt.taken_back ? 's' : 'span', { class: 'two-lines' }, prompt.start)));
  };
  return prompts.length > 0 && panel(words.chat.prompts, prompts.length, h('ol', { class: 'scroll' }, prompts.map(row)));
}

/** @param {Conversation} conversation */
function files({ files }) {
  /** @param {Conversation['files'][number]} file */
  const row = ({ path, line, edits }) => {
    const [, folder, name] = /** @type {RegExpMatchArray} */ (path.match(/^(.*[\\/])?(.*)$/s));
    const label = span('grow', name, folder && h('small', {}, folder));
    return h('li', { key: path }, h('button', { type: 'button', class: 'entry', title: path, onclick: () => goTo(line) }, label, edits > 1 && span('faint', `×${count(edits)}`)));
  };
  return files.length > 0 && panel(words.chat.files, files.length, h('ul', { class: 'scroll' }, files.map(row)));
}
