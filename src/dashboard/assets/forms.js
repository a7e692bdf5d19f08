// Fields. What a user has entered and not yet saved is a draft, which outlasts any redraw and a visit to another view.
import { perform } from './actions.js';
import { address, amend, subject } from './address.js';
import { h, span } from './dom.js';
import { words } from './language.js';
import { redraw } from './redraw.js';

/** @import { Attributes, Child } from './types.js' */

const TYPING_PAUSE_MS = 250;
const MAX_QUERY_CHARS = 1000;

/** @type {Map<string, string>} */
const drafts = new Map();
/** Settings are saved one after another, so the last choice is the one that stays. */
let saving = Promise.resolve();
let typingTimer = 0;

/** @param {string} name */
export const draftOf = (name) => drafts.get(name);

/** @param {string} name @param {string} value */
export function setDraft(name, value) {
  drafts.set(name, value);
  redraw();
}

/** Drops a draft that has been saved as `value`, unless the user has typed on. @param {string} name @param {string | undefined} value */
export function dropDraft(name, value) {
  if (drafts.get(name) === value) drafts.delete(name);
  redraw();
}

/** @param {Event} event */
export const entered = (event) => /** @type {HTMLInputElement} */ (event.target).value;

/** The attributes of a field that shows its draft, or else what is stored. @param {string} name @returns {Attributes} */
export const drafted = (name, stored = '') => ({ value: drafts.get(name) ?? stored, oninput: (event) => setDraft(name, entered(event)) });

/** @param {[string, string][]} options Each a value and its label. @param {Attributes} attributes */
export const select = (options, attributes) => h('select', attributes, options.map(([value, label]) => h('option', { key: value, value }, label)));

/** A menu that narrows a list by a field of the address. @param {'host' | 'kind' | 'in' | 'project'} name @param {string} label @param {Record<string, string>} choices */
export function menuFilter(name, label, choices) {
  const value = address[name] ?? '';
  const options = Object.entries(Object.hasOwn(choices, value) ? choices : { ...choices, [value]: value });
  return select(options, { value, 'aria-label': label, onchange: (event) => amend({ [name]: entered(event), offset: undefined }) });
}

/** The first and the last day of a list. */
export function dateFilters() {
  return /** @type {const} */ (['since', 'until']).map((name) => {
    const input = h('input', { type: 'date', max: '9999-12-31', value: address[name] ?? '', onchange: (event) => amend({ [name]: entered(event), offset: undefined }) });
    return h('label', { class: 'row tight faint' }, words.common[name], input);
  });
}

/** @param {[string, string?]} text A label, and its explanation. @param {Child} control */
export const field = ([label, hint], control) => h('label', { class: 'field' }, span('grow', label, hint && h('small', {}, hint)), control);

/** @param {string} className @param {Child[]} children */
export const form = (className, ...children) => h('form', { class: className, onsubmit: (event) => event.preventDefault() }, children);

/** Saves keys of config.toml. Their controls show the new values meanwhile. @param {string} section @param {Record<string, string | number | boolean>} values */
export function configure(section, values) {
  const entries = Object.entries(values).map(([key, value]) => [`${section}.${key}`, String(value)]);
  for (const [name, value] of entries) setDraft(name, value);
  const saved = saving.then(async () => {
    await perform({ action: 'configure', fields: { input: { section, values } } });
    if (parent !== window) parent.postMessage('ctxkit:preferences', location.origin);
  });
  saving = saved;
  saved.then(async () => {
    // A later save may be of the same key.
    for (let last; last !== saving; ) await (last = saving);
    for (const [name, value] of entries) dropDraft(name, value);
  });
}

/** A switch for a key of config.toml. @param {string} section @param {string} key @param {unknown} stored */
export function settingSwitch(section, key, stored) {
  const checked = (drafts.get(`${section}.${key}`) ?? String(stored)) === 'true';
  return h('input', { type: 'checkbox', role: 'switch', checked, onchange: (event) => configure(section, { [key]: event.target.checked }) });
}

/**
 * Searches on Enter or in a pause of the typing, but never in the middle of an input method's word.
 * @param {string} label @param {string | undefined} query @param {(query: string) => void} search @param {Attributes} [attributes]
 */
export function searchBox(label, query, search, attributes) {
  const name = `search ${label}`;
  /** @param {Event} event @param {number} waitMs */
  function searchIn(event, waitMs) {
    const value = entered(event);
    const typedIn = subject();
    clearTimeout(typingTimer);
    setDraft(name, value);
    if (/** @type {InputEvent} */ (event).isComposing) return;
    typingTimer = window.setTimeout(() => {
      if (subject() === typedIn) search(value);
      dropDraft(name, value);
    }, waitMs);
  }
  return h('input', {
    type: 'search',
    class: 'grow',
    value: drafts.get(name) ?? query ?? '',
    placeholder: label,
    'aria-label': label,
    maxlength: MAX_QUERY_CHARS,
    oninput: (event) => searchIn(event, TYPING_PAUSE_MS),
    oncompositionend: (event) => searchIn(event, TYPING_PAUSE_MS),
    onkeydown: (event) => event.key === 'Enter' && searchIn(event, 0),
    ...attributes,
  });
}
