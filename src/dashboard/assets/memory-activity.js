// What memory last did, with any failure spelt out, the turns that wait for a model, and the way to undo a dream.
import { confirmButton } from './actions.js';
import { div, h, span } from './dom.js';
import { count, time } from './format.js';
import { named, words } from './language.js';
import { card, list, tile } from './widgets.js';
import { inWorkspace, ownerOf } from './workspace.js';

/** @import { DreamPass, Dreamt, MemoryStatus, Report, Some, WaitingTurn, Workspace } from './types.js' */

/** @param {{ title: string, about: string }} head @param {{ status: string, at: string, amount: string, troubles: (string | false | undefined)[] } | null} event */
function eventTile(head, event) {
  const size = 'third event';
  if (!event) return tile({ ...head, size }, words.memory.never, null);
  const state = span(event.status === 'failed' ? 'failed' : '', named(words.memory.states, event.status));
  const troubles = event.troubles.map((trouble) => trouble && div('trouble', trouble));
  return tile({ ...head, size }, state, [`${time(event.at)} · ${event.amount}`, troubles]);
}

/** @param {MemoryStatus} status */
export function activityTiles({ last_capture: capture, last_injection: injection, last_dream: dream, queued }) {
  const text = words.memory;
  return [
    eventTile(text.lastCapture, capture && { ...capture, amount: text.facts(capture.count), troubles: [capture.error, queued > 0 && text.queued(queued)] }),
    eventTile(text.lastInjection, injection && { ...injection, amount: text.facts(injection.count), troubles: [injection.error] }),
    eventTile(text.lastDream, dream && { status: dream.via, at: dream.at, amount: text.facts(dream.processed), troubles: [dream.error, ...dream.warnings] }),
  ];
}

/** @param {Dreamt} dreamt @returns {Report} */
export function dreamReport({ processed, merged, superseded, warnings }) {
  const text = words.dream;
  const withoutFacts = warnings.length ? text.filedNothing : text.nothingToDo;
  return { text: processed ? text.filed(processed, merged, superseded) : withoutFacts, warnings: [...new Set(warnings)] };
}

/** @param {Some<WaitingTurn>} turns */
export function waitingTurnsCard({ rows, total }) {
  const text = words.memory;
  /** @param {WaitingTurn} turn */
  const row = ({ id, created, text: said }) => {
    const drop = confirmButton(text.verdicts.drop, { action: 'drop_turn', fields: inWorkspace({ id }), report: () => text.turnDropped });
    return h('li', { key: id, class: 'row' }, div('grow', div('prose', said), span('faint', time(created))), drop);
  };
  return total > 0 && card({ ...text.waitingTurns, aside: count(total) }, list(rows.map(row)), total > rows.length && h('p', { class: 'faint' }, words.dream.andMore(total - rows.length)));
}

/** The last dream of one scope. @param {DreamPass} pass @param {Workspace} [workspace] */
export function dreamCard(pass, workspace) {
  const text = words.dream;
  /** @param {keyof typeof text.changes} change */
  function group(change) {
    const { rows: facts, total } = pass[change];
    const rows = facts.map((fact) => h('li', {}, h(change === 'superseded' ? 'del' : 'div', { class: 'prose' }, fact.text)));
    const rest = total > rows.length && h('p', { class: 'faint' }, text.andMore(total - rows.length));
    return rows.length > 0 && h('section', { 'aria-label': text.changes[change] }, h('h3', {}, text.changes[change]), list(rows), rest);
  }
  const undo = confirmButton(text.undo, { action: 'undo_dream', fields: inWorkspace({ id: pass.id }), report: () => text.undone });
  const about = [ownerOf(pass.scope, workspace), pass.at && time(pass.at)].filter(Boolean).join(' · ');
  return card({ title: text.titles[pass.scope], about, aside: undo }, group('superseded'), group('merged'), group('added'), h('small', {}, text.undoAbout));
}
