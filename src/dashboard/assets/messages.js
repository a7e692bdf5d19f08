// The messages of a chat: prompts, replies, calls that unfold to their result, and marks such as a compaction.
import { div, h, span } from './dom.js';
import { time } from './format.js';
import { named, words } from './language.js';
import { jumpTo, landing, linesBox, useLines } from './lines.js';
import { markdown } from './markdown.js';
import { marked, wordsToMark } from './marks.js';
import { isUnfolded, unfold } from './place.js';
import { loaded, pager } from './widgets.js';

/** @import { CallMessage, Child, LineSpan, MarkMessage, Message, PromptMessage, ReplyMessage, TextName } from './types.js' */
/** @typedef {{ text: TextName, agent: string, target: number, isSearching: boolean }} Chat */

/** A longer prompt, such as a pasted plan or log, starts folded. */
const PROMPT_LINES = 12;
const PROMPT_CHARS = 1200;
const RESULT_LINES = 200;
/** The length of their result would be taken for the size of the change. */
const EDITING_TOOLS = ['edit', 'write'];
/** A host wraps its notices in tags, which say nothing in a label. */
const TAG = /<\/?[\w-]*(?:>|$)/g;
/** As a conversation is stored, an entry's first line starts with a label, and its other lines are indented. */
const LABEL_OR_INDENT = /^(?: {2}|.*?: )/;

/** @type {WeakMap<ReplyMessage, { marks: string, content: Child }>} */
const describedReplies = new WeakMap();

/** @param {LineSpan | null | undefined} lines @param {number} line */
const holds = (lines, line) => Boolean(lines && lines.first <= line && line <= lines.last);

/** @param {Message | undefined} message */
const isAgents = (message) => message?.kind === 'reply' || message?.kind === 'call';

/** @param {Message[]} all @param {Chat} chat */
export function messages(all, chat) {
  const landingChat = { ...chat, target: nearestLine(all, chat.target) };
  return all.map((message, index) => {
    const startsAnswer = isAgents(message) && !isAgents(all[index - 1]);
    const classes = ['message', message.kind, message.taken_back && 'taken-back'].filter(Boolean).join(' ');
    const attributes = { key: message.lines.first, class: classes, 'data-first': message.lines.first };
    return h('li', attributes, startsAnswer && speaker(chat.agent, message), content(message, landingChat));
  });
}

/** A turn's heading is in no message, so it leads to the next. @param {Message[]} all @param {number} line */
function nearestLine(all, line) {
  const isHeld = all.some((message) => holds(message.lines, line) || (message.kind === 'call' && holds(message.result?.lines, line)));
  return isHeld || line === 0 ? line : (all.find((message) => message.lines.first > line)?.lines.first ?? 0);
}

/** @param {Message} message @param {Chat} chat */
function content(message, chat) {
  if (message.kind === 'prompt') return prompt(message, chat);
  if (message.kind === 'reply') return reply(message, chat);
  return message.kind === 'call' ? call(message, chat) : mark(message, chat);
}

/** @param {string} name @param {Message} message */
const speaker = (name, message) =>
  div('speaker', h('b', {}, name), message.time !== null && h('time', {}, time(message.time)), message.taken_back && span('badge caution', words.chat.takenBack));

/** Whether the message is unfolded, which it is by itself if the line to show is hidden in it. @param {Message} message @param {boolean} hidesTarget @param {Chat} chat */
function folding(message, hidesTarget, chat) {
  const name = hidesTarget ? `${message.lines.first} for ${chat.target}` : String(message.lines.first);
  const isOpen = isUnfolded(name, hidesTarget);
  return { isOpen, toggle: { type: 'button', 'aria-expanded': String(isOpen), onclick: () => unfold(name, !isOpen) } };
}

/** @param {PromptMessage} message @param {Chat} chat */
function prompt(message, chat) {
  const start = message.text.slice(0, PROMPT_CHARS).split('\n').slice(0, PROMPT_LINES).join('\n');
  const isLong = start.length < message.text.length;
  const isTarget = holds(message.lines, chat.target);
  const { isOpen, toggle } = folding(message, isLong && isTarget && (chat.isSearching || chat.target > message.lines.first), chat);
  const lines = (isOpen ? message.text : start).split('\n');
  const landsInRest = isOpen && holds(message.rest, chat.target);
  const landsOn = isTarget && !landsInRest ? Math.min(chat.target - message.lines.first, lines.length - 1) : -1;
  const rows = lines.map((line, index) => h('div', index === landsOn ? landing() : {}, marked(line)));
  const more = isLong && h('button', { ...toggle, class: 'more' }, isOpen ? words.chat.showLess : words.chat.showAll);
  const bubble = div('bubble', div(isLong && !isOpen ? 'said faded' : 'said', rows), isOpen && message.rest && storedLines(message.rest, chat), more);
  return [speaker(words.chat.you, message), bubble];
}

/** @param {ReplyMessage} message @param {Chat} chat */
function reply(message, chat) {
  const isTarget = holds(message.lines, chat.target) && !holds(message.rest, chat.target);
  const content = isTarget ? div('markdown', markdown(message.markdown, chat.target)) : describedOnce(message);
  return [content, message.rest && storedLines(message.rest, chat)];
}

/** Replies are most of a chat, and change only with the words to mark. @param {ReplyMessage} message */
function describedOnce(message) {
  const marks = wordsToMark().join('\n');
  const known = describedReplies.get(message);
  if (known?.marks === marks) return known.content;
  const content = div('markdown', markdown(message.markdown, 0));
  describedReplies.set(message, { marks, content });
  return content;
}

/** @param {CallMessage} message @param {Chat} chat */
function call(message, chat) {
  const { result } = message;
  const input = message.has_input ? message.lines : undefined;
  const output = result && !result.is_empty ? result.lines : undefined;
  const isInside = holds(input, chat.target) || holds(output, chat.target);
  const isTarget = holds(message.lines, chat.target) || holds(result?.lines, chat.target);
  const { isOpen, toggle } = folding(message, isTarget, chat);
  const head = h(
    'button',
    { ...toggle, class: result?.failed ? 'call-line failed' : 'call-line', ...(isTarget && !(isOpen && isInside) && landing()) },
    h('b', {}, message.tool),
    h('code', {}, marked(message.subject)),
    span('outcome', outcome(message)),
  );
  return [head, isOpen && (input ?? output) && div('call-body', input && storedLines(input, chat), output && storedLines(output, chat))];
}

/** @param {CallMessage} message */
function outcome({ tool, result }) {
  const text = words.chat;
  if (!result) return text.noResult;
  if (result.failed) return result.exit_code ? text.exitCode(result.exit_code) : text.failed;
  if (EDITING_TOOLS.includes(tool)) return text.done;
  return result.is_empty ? text.noOutput : text.lines(result.lines.last - result.lines.first + 1);
}

/** @param {MarkMessage} message @param {Chat} chat */
function mark(message, chat) {
  const isInside = holds(message.rest, chat.target);
  const { isOpen, toggle } = folding(message, isInside, chat);
  const label = span('clip', named(words.chat.marks, message.mark), message.text && [': ', marked(message.text.replace(TAG, ' '))]);
  const place = holds(message.lines, chat.target) && !(isOpen && isInside) ? landing() : {};
  return [div('divider', message.rest ? h('button', { ...toggle, ...place }, label) : h('span', place, label)), isOpen && message.rest && storedLines(message.rest, chat)];
}

/** Some lines of the stored text, a screenful at a time. @param {LineSpan} lines @param {Chat} chat @returns {Child} */
function storedLines(lines, { text, target }) {
  const total = lines.last - lines.first + 1;
  const offset = holds(lines, target) ? Math.floor((target - lines.first) / RESULT_LINES) * RESULT_LINES : 0;
  const name = { id: text.id };
  const part = useLines(name, lines.first + offset, Math.min(RESULT_LINES, total - offset), lines.first);
  const steps = pager({ offset, size: RESULT_LINES, total }, (to) => jumpTo(lines.first + to));
  const box = loaded(part, (part) => part && linesBox(name, { ...part, lines: part.lines.map((line) => line.replace(LABEL_OR_INDENT, '')) }, { target }));
  return div('stored', box, steps);
}
