// The Settings view. All but the policy is saved to config.toml as it is changed.
import { actionButton, tell } from './actions.js';
import { address, linkTo } from './address.js';
import { div, h, span } from './dom.js';
import { count } from './format.js';
import { configure, drafted, dropDraft, entered, field, select, settingSwitch } from './forms.js';
import { words } from './language.js';
import { policyCard } from './policy.js';
import { card, link } from './widgets.js';

/** @import { Fault, Section, Settings, View } from './types.js' */

const PRESETS = {
  light: { events: 100, refresh_ms: 0, compact: true },
  standard: { events: 200, refresh_ms: 5000, compact: false },
  detailed: { events: 1000, refresh_ms: 2000, compact: false },
};
const REFRESH_CHOICES = [0, 1000, 2000, 5000, 15_000, 60_000];
const FILTERS = /** @type {const} */ (['ansi', 'git', 'tests', 'build', 'search', 'generic', 'read', 'truncate']);

/** @type {View} */
export function settingsView(settings) {
  if (settings.is_unreadable) return null;
  const controls = new Controls(settings);
  return [div('stack half', displayCard(controls), compressionCard(controls)), div('stack half', hostCard(controls), policyCard())];
}

/** What is wrong with config.toml. The other views only say that something is. @param {Settings} settings */
export function settingsFaults({ faults, path, is_unreadable: isUnreadable }) {
  const text = words.settings;
  if (!faults.length) return null;
  if (address.view !== 'settings') return h('p', { class: 'caution' }, text.hasFaults, link(linkTo({ view: 'settings' }), words.views.settings));
  /** @param {Fault} fault */
  const row = ({ message, resets: section }) => {
    const reset = section && actionButton(text.useDefault, { action: 'reset_settings', fields: { input: { section } }, report: () => text.mended });
    return h('li', { key: message, class: 'row wrap' }, div('grow wide', message), reset);
  };
  return h('div', { class: 'problem', role: 'alert' }, div('grow stack', h('b', {}, isUnreadable ? text.unreadable : text.faults(path)), h('ul', { class: 'stack' }, faults.map(row))));
}

/** Controls that each show one key, and save it at once. */
class Controls {
  /** @param {Settings} settings */
  constructor(settings) {
    this.settings = settings;
  }

  /** @param {Section} section @param {string} key */
  toggle(section, key) {
    return settingSwitch(section, key, this.settings[section][key]);
  }

  /** @param {Section} section @param {string} key @param {Record<string, string>} labels */
  choice(section, key, labels) {
    return select(Object.entries(labels), this.#saving(section, key));
  }

  /** @param {Section} section @param {string} key @param {number} min @param {number} max */
  number(section, key, min, max) {
    return h('input', { type: 'number', min, max, required: true, ...this.#saving(section, key) });
  }

  /** @param {Section} section @param {string} key */
  #saving(section, key) {
    const stored = this.settings[section][key];
    /** @param {Event} event */
    const onchange = (event) => {
      const value = typeof stored === 'number' ? Number(entered(event)) : entered(event);
      const input = /** @type {HTMLInputElement} */ (event.target);
      if (input.checkValidity()) return configure(section, { [key]: value });
      tell({ warnings: [words.settings.refused(input.value, count(Number(input.min)), count(Number(input.max)))] });
      dropDraft(`${section}.${key}`, input.value);
    };
    return { ...drafted(`${section}.${key}`, String(stored)), onchange };
  }
}

/** @param {Controls} controls */
function displayCard(controls) {
  const text = words.settings;
  const intervals = [...REFRESH_CHOICES, controls.settings.dashboard.refresh_ms].map((ms) => [ms, ms ? text.every(ms / 1000) : text.byHand]);
  const names = /** @type {(keyof typeof PRESETS)[]} */ (Object.keys(PRESETS));
  const presets = names.map((name) => h('button', { type: 'button', onclick: () => configure('dashboard', PRESETS[name]) }, text.presets[name]));
  return card(
    { title: text.display, aside: text.savedAtOnce },
    div(
      '',
      field(text.language, controls.choice('dashboard', 'language', { auto: text.automatic, en: 'English', zh: '中文' })),
      field(text.theme, controls.choice('dashboard', 'theme', { auto: text.automatic, ...text.themes })),
      field(text.refresh, controls.choice('dashboard', 'refresh_ms', Object.fromEntries(intervals))),
      field(text.events, controls.number('dashboard', 'events', 20, 2000)),
      /** @type {const} */ (['compact', 'show_usage', 'show_ledger']).map((key) => field(text[key], controls.toggle('dashboard', key))),
      div('field wrap', span('grow', text.preset), div('row', presets)),
    ),
  );
}

/** @param {Controls} controls */
function hostCard(controls) {
  const text = words.settings;
  return card(
    { title: text.host, aside: text.savedAtOnce },
    div(
      '',
      field(text.hook, controls.toggle('hook', 'enabled')),
      field(text.mode, controls.choice('hook', 'mode', text.modes)),
      field(text.conversations, controls.toggle('conversations', 'enabled')),
      field(text.paging, controls.toggle('paging', 'enabled')),
      /** @type {const} */ (['enabled', 'show_tab', 'show_panel']).map((key) => field(text[key], controls.toggle('dashboard', key))),
    ),
  );
}

/** @param {Controls} controls */
function compressionCard(controls) {
  const text = words.compression;
  return card(
    { title: text.title, aside: words.settings.savedAtOnce },
    div(
      '',
      field(text.enabled, controls.toggle('compress', 'enabled')),
      FILTERS.map((key) => field(text[key], controls.toggle('compress', key))),
      field(text.budget, controls.number('compress', 'budget', 256, 64_000_000)),
    ),
  );
}
