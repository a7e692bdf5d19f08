// The replies that the page is drawn from. A view asks for one as it draws, and it is kept fresh for as long as it is asked for.
import { read, readAddress } from './api.js';
import { redraw } from './redraw.js';

/** @import { ApiError } from './api.js' */
/** @import { Fields } from './types.js' */
/**
 * @typedef {object} Options
 * @property {object} [part] More input, which picks a part of the same thing. The part before shows until this one has come.
 * @property {unknown} [revision] The reply is asked for again whenever this changes.
 * @property {number} [key] Tells apart several parts of one thing that are shown at once.
 * @property {number} [leastMs] The shortest time between refreshes, for a costly reply.
 * @property {boolean} [mayBeGone] Whether to give `null` for a thing that does not exist, in place of an error.
 */

/** For a reply that cannot change. */
export const NEVER = Infinity;
const NOT_FOUND = 404;

/** @type {Map<string, Source>} */
const sources = new Map();
let refreshMs = 0;
let isRevealing = false;

class Source {
  url = '';
  /** The `url` that has last been answered, well or badly. */
  answered = '';
  /** @type {unknown} */
  revision;
  /** @type {any} */
  data;
  /** @type {ApiError | undefined} */
  error;
  isMasked = false;
  isWanted = true;
  /** @type {Promise<void> | undefined} */
  #loading;
  #timer = 0;

  /** @param {Options} options */
  constructor(options) {
    this.options = options;
  }

  load() {
    clearTimeout(this.#timer);
    /** An answer counts only if no later request was made. @param {() => void} keep */
    const settle = async (keep) => {
      if (this.#loading !== loading) return this.#loading;
      keep();
      this.answered = this.url;
      this.#loading = undefined;
      this.schedule();
      redraw();
    };
    /** @type {Promise<void>} */
    const loading = read(this.url).then(
      ({ result, masked = false }) => settle(() => Object.assign(this, { data: result, isMasked: masked, error: undefined })),
      (error) => settle(() => this.#fail(error)),
    );
    return (this.#loading = loading);
  }

  /** The last good reply stays, unless it is of another part or of a thing that has gone. @param {ApiError} error */
  #fail(error) {
    const isGone = error.status === NOT_FOUND;
    if (isGone || this.answered !== this.url) this.data = undefined;
    this.error = error;
    if (isGone && this.options.mayBeGone) Object.assign(this, { data: null, error: undefined });
  }

  schedule() {
    clearTimeout(this.#timer);
    const waitMs = Math.max(refreshMs, this.options.leastMs ?? 0);
    if (!refreshMs || waitMs === NEVER || !this.isWanted || this.#loading) return;
    this.#timer = window.setTimeout(() => (document.hidden ? this.schedule() : this.load()), waitMs);
  }
}

/**
 * The result of a reading action, or `undefined` while there is none.
 * @param {string} action @param {Fields} [fields] @param {Options} [options] @returns {any}
 */
export function use(action, fields = {}, options = {}) {
  const name = `${options.key} ${readAddress(action, fields)}`;
  const source = sources.get(name) ?? new Source(options);
  sources.set(name, source);
  source.isWanted = true;
  const url = readAddress(action, { ...fields, input: { ...fields.input, ...options.part }, reveal: isRevealing });
  if (source.url !== url || source.revision !== options.revision) {
    source.url = url;
    source.revision = options.revision;
    source.load();
  }
  return source.data;
}

/** Runs `describe`, and lets go of each reply that it did not ask for. @template T @param {() => T} describe */
export function keepingOnlyUsed(describe) {
  for (const source of sources.values()) source.isWanted = false;
  const described = describe();
  for (const [name, source] of sources) {
    if (source.isWanted) continue;
    source.schedule();
    sources.delete(name);
  }
  return described;
}

const wanted = () => [...sources.values()].filter((source) => source.isWanted);

export const refreshAll = () => Promise.all(wanted().map((source) => source.load()));

/** Whether each reply asked for so far has come. */
export const isSettled = () => wanted().every((source) => source.answered === source.url);

/** One cause, such as a stopped server, fails every request. It is named once. */
export const failures = () => [...new Set(wanted().flatMap((source) => source.error?.message ?? []))];

export const secrets = () => ({ isRevealing, isMasked: wanted().some((source) => source.isMasked) });

/** @param {boolean} isOn */
export function revealSecrets(isOn) {
  isRevealing = isOn;
  redraw();
}

/** @param {number} milliseconds 0 refreshes only on request. */
export function refreshEvery(milliseconds) {
  if (milliseconds === refreshMs) return;
  refreshMs = milliseconds;
  for (const source of sources.values()) source.schedule();
}
