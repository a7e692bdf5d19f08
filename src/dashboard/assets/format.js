// Numbers and times as a person reads them.
import { words } from './language.js';

export const NONE = '–';
/** Each is used below a limit, and has a size and a name. */
const UNITS = /** @type {const} */ ([[1000, 1, 'B'], [999_950, 1e3, 'kB'], [999_950_000, 1e6, 'MB'], [Infinity, 1e9, 'GB']]);

/** @param {number} value */
export const count = (value) => value.toLocaleString(words.locale);

/** Such as 12.3K. @param {number} value */
export const roughly = (value) => value.toLocaleString(words.locale, { notation: 'compact', maximumFractionDigits: 1 });

/** Rounds as `ctxkit stats` does: an exact half goes to the even digit. @param {number} value @param {0 | 1} decimals */
function rounded(value, decimals) {
  const isExactHalf = Math.abs(value * 2 ** decimals) % 1 === 0.5;
  if (!isExactHalf) return value.toFixed(decimals);
  return ((2 * Math.round((value * 10 ** decimals) / 2)) / 10 ** decimals).toFixed(decimals);
}

/** @param {number} value */
export function bytes(value) {
  const [, size, unit] = UNITS.find(([limit]) => Math.abs(value) < limit) ?? UNITS[0];
  return `${rounded(value / size, size === 1 ? 0 : 1)}\u00a0${unit}`;
}

/** @param {number | null} ratio */
export const percent = (ratio) => (ratio === null || !Number.isFinite(ratio) ? NONE : `${rounded(ratio * 100, 0)}%`);

/** The day is left out for today. @param {number | string} when Unix seconds, or RFC 3339. */
export function time(when) {
  const date = new Date(typeof when === 'number' ? when * 1000 : when);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(words.locale, { hourCycle: 'h23', timeStyle: 'short', dateStyle: isToday ? undefined : 'medium' });
}

/** @param {string} date YYYY-MM-DD */
export const day = (date) => new Date(`${date}T12:00`).toLocaleDateString(words.locale, { month: 'short', day: 'numeric' });

/** @param {string} when YYYY-MM-DD, or RFC 3339 for a moment, whose day is the reader's own. */
export const date = (when) => new Date(when.includes('T') ? when : `${when}T12:00`).toLocaleDateString(words.locale, { dateStyle: 'medium' });

/** A folder or a remote with its own name first, where a narrow space still shows it. @param {string} project */
export function projectName(project) {
  const [, parent, name] = project.match(/^(.+)[\\/]([^\\/]+)$/) ?? [];
  return name ? `${name} (${parent})` : project;
}

/** Leaves out the middle, since titles and commands that start alike often differ at the end. @param {string} text @param {number} most */
export function shortened(text, most) {
  const characters = [...text];
  if (characters.length <= most) return text;
  return `${characters.slice(0, most / 2).join('')}…${characters.slice(-most / 2).join('')}`;
}
