// What memory last did, with any failure spelt out.
import { div, span } from './dom.js';
import { time } from './format.js';
import { named, words } from './language.js';
import { tile } from './widgets.js';

/** @import { MemoryStatus } from './types.js' */

/** @param {string} title @param {{ status: string, at: string, amount: string, troubles: (string | undefined)[] } | null} event */
function eventTile(title, event) {
  if (!event) return tile(title, words.memory.never, null, 'third event');
  const state = span(event.status === 'failed' ? 'failed' : '', named(words.memory.states, event.status));
  const troubles = event.troubles.map((trouble) => trouble && div('trouble', trouble));
  return tile(title, state, [`${time(event.at)} · ${event.amount}`, troubles], 'third event');
}

/** @param {MemoryStatus} status */
export function activityTiles({ last_capture: capture, last_injection: injection, last_dream: dream, queued }) {
  const text = words.memory;
  const waiting = queued ? text.queued(queued) : undefined;
  return [
    eventTile(text.lastCapture, capture && { ...capture, amount: text.facts(capture.count), troubles: [capture.error, waiting] }),
    eventTile(text.lastInjection, injection && { ...injection, amount: text.facts(injection.count), troubles: [injection.error] }),
    eventTile(text.lastDream, dream && { status: dream.via, at: dream.at, amount: text.facts(dream.processed), troubles: [dream.error, ...dream.warnings] }),
  ];
}
