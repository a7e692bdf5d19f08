// Numbers and times as a person reads them.
import { words } from './language.js';

export const NONE = '–';
const UNITS = ['B', 'kB', 'MB', 'GB', 'TB'];

/** @param {number} value */
export const count = (value) => value.toLocaleString(words.locale);

/** Such as 12.3K. @param {number} value */
export const roughly = (value) => value.toLocaleString(words.locale, { notation: 'compact', maximumFractionDigits: 1 });

/** @param {number} value */
export function bytes(value) {
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log10(Math.max(1, Math.abs(value))) / 3));
  return `${(value / 1000 ** power).toLocaleString(words.locale, { maximumFractionDigits: power && 1 })}\u00a0${UNITS[power]}`;
}

/** Rounded down, so that only all of it reads as 100%. @param {number | null} ratio */
export const percent = (ratio) => (ratio === null || !Number.isFinite(ratio) ? NONE : `${Math.floor(ratio * 100 + 1e-9)}%`);

/** The day is left out for today. @param {number | string} when Unix seconds, or RFC 3339. */
export function time(when) {
  const date = new Date(typeof when === 'number' ? when * 1000 : when);
  const isToday = date.toDateString() === new Date().toDateString();
  return date.toLocaleString(words.locale, { hourCycle: 'h23', timeStyle: 'short', dateStyle: isToday ? undefined : 'medium' });
}

/** @param {string} date YYYY-MM-DD */
export const day = (date) => new Date(`${date}T12:00`).toLocaleDateString(words.locale, { month: 'short', day: 'numeric' });
