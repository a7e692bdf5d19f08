// The reader's place at an address: how far the page and its boxes are scrolled, what is unfolded, and what has the focus.
// The back button, a reload and a link back to a list all return to it.
import { linkWith, subject, subjectOf } from './address.js';
import { isSettled } from './loading.js';
import { redraw } from './redraw.js';

/**
 * @typedef {object} Place
 * @property {string} subject
 * @property {Record<string, boolean>} unfolded
 * @property {number} [top]
 * @property {number[]} [boxTops]
 * @property {string | null} [focusedLink]
 */

const STORAGE_KEY = 'ctxkit places';
const PLACES_KEPT = 100;
const BOXES = 'main :is(.lines, .scroll)';

/** By address, the last visited last. @type {Map<string, Place>} */
const places = new Map(load());
let link = '';
/** @type {Place} */
let place = { subject: '', unfolded: {} };
/** Whether the page is still being put back as `place` has it. */
let isReturning = false;
let followsBackLink = false;

// The browser would scroll before the replies have come.
history.scrollRestoration = 'manual';
addEventListener('pagehide', leave);
for (const type of ['wheel', 'pointerdown', 'keydown']) addEventListener(type, () => (isReturning = false), { passive: true });

/** @returns {[string, Place][]} */
function load() {
  try {
    return JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '[]');
  } catch {
    return [];
  }
}

function leave() {
  if (!link) return;
  if (!isReturning) {
    const boxTops = [...document.querySelectorAll(BOXES)].map((box) => box.scrollTop);
    place = { ...place, top: scrollY, boxTops, focusedLink: document.activeElement?.closest('main a')?.getAttribute('href') };
  }
  places.delete(link);
  places.set(link, place);
  try {
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...places].slice(-PLACES_KEPT)));
  } catch {
    // Without storage, only a reload loses the place.
  }
}

/** Call it before each draw, while the page still shows the address before. Returns whether another thing is shown now. */
export function followAddress() {
  if (linkWith({}) === link) return false;
  leave();
  link = linkWith({});
  const isOtherSubject = subject() !== place.subject;
  const earlier = history.state?.isVisited || followsBackLink ? places.get(link) : undefined;
  history.replaceState({ isVisited: true }, '');
  followsBackLink = false;
  isReturning = Boolean(earlier);
  place = earlier ?? { subject: subject(), unfolded: isOtherSubject ? {} : { ...place.unfolded } };
  if (isOtherSubject) scrollTo(0, 0);
  return isOtherSubject;
}

/** Call it after each draw. */
export function returnToPlace() {
  if (!isReturning) return;
  scrollTo(0, place.top ?? 0);
  for (const [index, box] of document.querySelectorAll(BOXES).entries()) box.scrollTop = place.boxTops?.[index] ?? 0;
  if (!isSettled()) return;
  isReturning = false;
  const links = /** @type {HTMLElement[]} */ ([...document.querySelectorAll('main a')]);
  links.find((each) => each.getAttribute('href') === place.focusedLink)?.focus({ preventScroll: true });
}

/** The attributes of a link that returns to where the reader last was in the thing that `href` shows. @param {string} href */
export function wayBack(href) {
  const wanted = subjectOf(href);
  const [last] = [...places].findLast(([, each]) => each.subject === wanted) ?? [href];
  return { href: last, onclick: () => (followsBackLink = true) };
}

/** @param {string} name @param {boolean} unlessChosen */
export const isUnfolded = (name, unlessChosen) => place.unfolded[name] ?? unlessChosen;

/** @param {string} name @param {boolean} isOpen */
export function unfold(name, isOpen) {
  place.unfolded[name] = isOpen;
  redraw();
}
