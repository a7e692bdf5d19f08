// The address holds all that says what is shown: `#view/item?session=…&offset=…`.
// So a reload, the back button and a copied link all show the same thing, and act on it.
import { redraw } from './redraw.js';

/** @import { Address } from './types.js' */

const fromHost = new URLSearchParams(location.search);
/** The session that a host opened the page for. */
export const hostSession = fromHost.get('sessionId') || undefined;
/** A host can ask for one view, without the tabs. */
export const onlyView = fromHost.get('only') || undefined;

export let address = parse(location.hash);

/** @param {string} link @returns {Address} */
function parse(link) {
  const [, view, item, query] = /** @type {RegExpMatchArray} */ (link.match(/^#?([^/?]*)\/?([^?]*)\??(.*)$/s));
  // A bookmark of a topic may have its fields in place of the item.
  const hasFields = item.includes('=');
  return {
    session: hostSession,
    ...Object.fromEntries([...new URLSearchParams(hasFields ? item : query)].filter(([, value]) => value)),
    view: onlyView ?? (view || (hostSession ? 'context' : 'sessions')),
    item: hasFields ? undefined : item || undefined,
  };
}

/** @param {Address} target */
function format({ view, item, ...fields }) {
  const query = String(new URLSearchParams(/** @type {string[][]} */ (Object.entries(fields).filter(([, value]) => value))));
  return `#${view}${item ? `/${item}` : ''}${query && `?${query}`}`;
}

/** The link to another view. The chosen session and workspace go along. @param {Address} target */
export const linkTo = (target) => format({ session: address.session, workspace: address.workspace, ...target });

/** The link to what is shown now, with a change. @param {Partial<Address>} change */
export const linkWith = (change) => format({ ...address, ...change });

/** @param {Address} target */
const nameOf = ({ view, item, session, workspace, scope, topic }) => JSON.stringify([view, item, session, workspace, scope, topic]);

/** Names the thing that is shown, whichever part of it is in view. */
export const subject = () => nameOf(address);

/** @param {string} link */
export const subjectOf = (link) => nameOf(parse(link));

/** A number in the address, which a user may have mistyped. @param {string | undefined} text */
export const wholeNumber = (text) => (/^\d{1,9}$/.test(text ?? '') ? Number(text) : 0);

/** Goes there, as a link would. @param {string} link */
export function visit(link) {
  history.pushState(null, '', link);
  follow();
}

/** Changes the address without a step for the back button. @param {Partial<Address>} change */
export function amend(change) {
  history.replaceState(null, '', linkWith(change));
  follow();
}

function follow() {
  address = parse(location.hash);
  redraw();
}

addEventListener('hashchange', follow);
