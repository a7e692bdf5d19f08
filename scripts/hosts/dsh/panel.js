// ctxkit in the Harness's own window: frames around the dashboard, and the switch beside the input box.
// The Harness runs this as a plain script and lends it React. `id` must be the name in package.json.
/** @type {any} */ (window).__ModuleLoader__.load({
  id: 'ctxkit',
  /** @param {(name: 'react') => typeof import('react')} require */
  factory(require) {
    const { createElement: h, useEffect, useSyncExternalStore } = require('react');

    /** @typedef {{ sessionId?: string }} Props */
    /** @typedef {{ enabled?: boolean, isBusy?: boolean, error?: string, notice?: string }} Switch Without `enabled`, it is not known yet. */

    const BASE = '/api/ctxkit/';
    const TIMEOUT_MS = 8000;
    /** How soon `/virtual-context` and other windows are noticed. */
    const POLL_MS = 5000;
    const NO_SESSION = '';
    const HIDE_INPUT_BOX = '[data-conversation-content]:has([data-ctxkit-tab]) [data-composer-seat] { display: none !important }';
    const WORDS = {
      en: { context: 'Context', memory: 'Memory', on: 'on', off: 'off', isOff: 'The dashboard is off for this session.', about: 'Pages, cache hits and savings', aboutMemory: 'What is remembered across sessions' },
      zh: { context: '上下文', memory: '记忆', on: '开', off: '关', isOff: '此会话的看板已关闭。', about: '页面、缓存命中与节省', aboutMemory: '跨会话记住的内容' },
    };

    let preferences = { enabled: true, show_tab: true, show_panel: true, language: 'auto' };
    /** By session. A choice made before there is one waits under `NO_SESSION`. @type {Map<string, Switch>} */
    const switches = new Map();
    /** @type {Set<() => void>} */
    const listeners = new Set();

    const words = () => ((preferences.language === 'auto' ? document.documentElement.lang || navigator.language : preferences.language).startsWith('zh') ? WORDS.zh : WORDS.en);
    const subscribe = (/** @type {() => void} */ listener) => (listeners.add(listener), () => void listeners.delete(listener));
    const notify = () => listeners.forEach((listener) => listener());
    /** @param {string} session @param {Switch} state */
    const show = (session, state) => (switches.set(session, state), notify());

    /** @param {string} action @param {{ session?: string, input?: object }} [fields] */
    async function call(action, fields) {
      const request = { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ action, ...fields }) };
      const reply = await (await fetch(`${BASE}api`, { ...request, signal: AbortSignal.timeout(TIMEOUT_MS) })).json();
      if (!reply.ok) throw new Error(reply.error);
      return reply.result;
    }

    /** A failure keeps the defaults: the page inside the frames names its cause. */
    const loadPreferences = () => call('settings').then(({ dashboard }) => ((preferences = dashboard), notify()), () => {});

    /** @param {string} session @param {boolean} enabled */
    async function save(session, enabled) {
      if (session === NO_SESSION) return show(session, { enabled });
      const before = switches.get(session)?.enabled;
      show(session, { enabled: before, isBusy: true });
      await call('set_session_enabled', { session, input: { enabled } }).then(
        (saved) => show(session, { enabled: saved.enabled }),
        (error) => show(session, { enabled: before, error: error.message }),
      );
    }

    /** The first session that was never switched takes the waiting choice. @param {string} session */
    async function load(session) {
      const before = switches.get(session);
      const stored = await call('session_state', { session }).catch((error) => ({ error: error.message }));
      if (before?.isBusy || switches.get(session) !== before) return;
      const waiting = switches.get(NO_SESSION)?.enabled;
      if (waiting === undefined || stored.configured !== false) return show(session, { enabled: stored.enabled ?? before?.enabled, error: stored.error, notice: stored.notice });
      switches.delete(NO_SESSION);
      await save(session, waiting);
    }

    /** @param {string} session @returns {Switch} */
    function useSwitch(session) {
      useSyncExternalStore(subscribe, words);
      useEffect(() => {
        if (session === NO_SESSION) return undefined;
        load(session);
        const timer = setInterval(() => document.hidden || load(session), POLL_MS);
        return () => clearInterval(timer);
      }, [session]);
      return useSyncExternalStore(subscribe, () => switches.get(session)) ?? {};
    }

    /** @param {Props} props */
    function SessionSwitch({ sessionId }) {
      const session = sessionId ?? NO_SESSION;
      const { enabled = false, isBusy, error, notice } = useSwitch(session);
      const style = { padding: '3px 10px', border: '1px solid #8886', borderRadius: 14, background: enabled ? '#14a08c30' : 'none', color: 'inherit', font: 'inherit', fontSize: 13, cursor: 'pointer', whiteSpace: 'nowrap' };
      const attributes = { type: 'button', role: 'switch', 'aria-checked': enabled, 'aria-busy': isBusy, style, onClick: () => isBusy || save(session, !enabled) };
      const button = h('button', attributes, `${words().context} · ${enabled ? words().on : words().off}`);
      const oneLine = { maxWidth: 260, overflow: 'hidden', fontSize: 12, textOverflow: 'ellipsis', whiteSpace: 'nowrap' };
      const message = (error || notice) && h('span', { role: error ? 'alert' : 'status', title: error || notice, style: oneLine }, error || notice);
      return h('span', { style: { display: 'inline-flex', alignItems: 'center', gap: 8, minWidth: 0 } }, button, message);
    }

    /** @param {Props & { only?: string }} props */
    function Frame({ sessionId, only }) {
      const src = `${BASE}index.html?${new URLSearchParams({ sessionId: sessionId ?? '', only: only ?? '' })}`;
      const style = { display: 'block', flex: 1, width: '100%', height: '100%', minHeight: '70vh', border: 0 };
      return h('iframe', { key: src, src, style, title: 'ctxkit' });
    }

    /** @param {Props} props */
    function Dashboard({ sessionId }) {
      const { enabled, error } = useSwitch(sessionId ?? NO_SESSION);
      if (enabled) return h(Frame, { sessionId });
      const isKnown = enabled === false || !sessionId;
      return isKnown || error ? h('p', { style: { padding: 16 } }, isKnown && `${words().isOff} `, h(SessionSwitch, { sessionId })) : null;
    }

    /** @param {Props} props */
    function Tab({ sessionId }) {
      const style = { display: 'flex', flex: 1, height: '100%', minHeight: 0 };
      return h('div', { 'data-ctxkit-tab': '', style }, h('style', null, HIDE_INPUT_BOX), h(Dashboard, { sessionId }));
    }

    /** @param {any} ctx */
    function apply(ctx) {
      /** Keeps something registered for as long as the preferences want it. @param {() => boolean} isWanted @param {() => () => void} register */
      const whileWanted = (isWanted, register) =>
        ctx.effect(() => {
          /** @type {(() => void) | undefined} */
          let remove;
          const follow = () => (remove = isWanted() ? (remove ?? register()) : void remove?.());
          const unsubscribe = subscribe(follow);
          follow();
          return () => (unsubscribe(), remove?.());
        });
      /** @param {() => boolean} isWanted @param {string} name @param {object} options @param {(props: Props) => unknown} component */
      const fill = (isWanted, name, options, component) =>
        whileWanted(isWanted, () => ctx.slots.inject(name, () => ctx.slots.register({ name, ...options }, component)));
      /** @param {() => boolean} isWanted @param {string} id @param {() => string} title @param {() => string} description @param {(props: Props) => unknown} component */
      function panel(isWanted, id, title, description, component) {
        const guide = [{ id: 'open', order: 50, title, description }];
        whileWanted(isWanted, () => ctx.sidebarRightTabs.register({ id, kind: id, priority: 'extension', title, guide }));
        fill(isWanted, 'sidebar.right.pane.tab', { key: id }, component);
        fill(isWanted, 'sidebar.right.pane.tab.title', { key: id }, title);
      }

      const [always, context] = [() => true, () => words().context];
      fill(() => preferences.enabled && preferences.show_tab, 'conversation.view', { id: 'ctxkit', order: 25, label: context }, Tab);
      fill(() => preferences.enabled, 'conversation.input.left', { id: 'ctxkit', order: 40 }, SessionSwitch);
      fill(always, 'settings.section', { id: 'ctxkit', order: 60, label: () => 'ctxkit' }, () => h(Frame, { only: 'settings' }));
      panel(() => preferences.enabled && preferences.show_panel, 'ctxkit', context, () => words().about, Dashboard);
      panel(always, 'ctxkit-memory', () => words().memory, () => words().aboutMemory, ({ sessionId }) => h(Frame, { sessionId, only: 'memory' }));

      ctx.effect(() => {
        const hear = (/** @type {MessageEvent} */ { origin, data }) => origin === location.origin && data === 'ctxkit:preferences' && loadPreferences();
        addEventListener('message', hear);
        const language = new MutationObserver(notify);
        language.observe(document.documentElement, { attributeFilter: ['lang'] });
        loadPreferences();
        return () => (removeEventListener('message', hear), language.disconnect());
      });
    }

    return { inject: ['slots', 'sidebarRightTabs'], apply };
  },
});
