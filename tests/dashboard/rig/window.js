// Stands in for the Harness's window: its module loader and slots, around the real React.
const { React, ReactDOM } = /** @type {any} */ (window);
const h = React.createElement;

/** @type {Set<{ name: string, id?: string, key?: string, component: unknown }>} */
const filled = new Set();
/** @type {Set<{ id: string, title(): string }>} */
const panelTypes = new Set();
const root = ReactDOM.createRoot(document.body.appendChild(document.createElement('div')));

/** @param {string} name @param {string} [key] */
const slot = (name, key) =>
  [...filled].filter((entry) => entry.name === name && entry.key === key).map((entry) => h(entry.component, { key: entry.id ?? key, sessionId: location.hash.slice(1) || undefined }));

function draw() {
  /** @param {string} label @param {object} attributes @param {unknown[]} children */
  const place = (label, attributes, ...children) => h('section', { key: label, 'aria-label': label, ...attributes }, ...children);
  const inputBox = place('input box', { 'data-composer-seat': '' }, h('textarea'), slot('conversation.input.left'));
  const tab = h('input', { type: 'checkbox', id: 'tab', 'aria-label': 'open the tab', onChange: draw });
  const isTabOpen = document.querySelector('#tab:checked');
  const conversation = place('conversation', { 'data-conversation-content': '' }, tab, isTabOpen && slot('conversation.view'), inputBox);
  const panels = [...panelTypes].map(({ id, title }) => place(`${title()} panel`, { style: { width: 360 } }, slot('sidebar.right.pane.tab', id)));
  root.render([conversation, ...panels, place('settings', {}, slot('settings.section'))]);
}

/** @template T @param {Set<T>} set @param {T} entry */
function register(set, entry) {
  set.add(entry);
  draw();
  return () => (set.delete(entry), draw());
}

const ctx = {
  effect: (/** @type {() => unknown} */ run) => run(),
  slots: {
    inject: (/** @type {string} */ _, /** @type {() => unknown} */ run) => run(),
    register: (/** @type {{ name: string }} */ options, /** @type {unknown} */ component) => register(filled, { ...options, component }),
  },
  sidebarRightTabs: { register: (/** @type {any} */ type) => register(panelTypes, type) },
};
Object.assign(window, { __ModuleLoader__: { load: (/** @type {any} */ { factory }) => factory(() => React).apply(ctx) } });
addEventListener('hashchange', draw);
