// The workspace whose memory is shown. The address always names it, so nothing acts on another.
import { address, amend, hostSession, linkTo, visit } from './address.js';
import { projectName } from './format.js';
import { entered, select } from './forms.js';
import { words } from './language.js';
import { use } from './loading.js';

/** @import { Fields, Workspace } from './types.js' */
/** @typedef {{ current?: Workspace, all: Workspace[], hasOwn: boolean }} Choice Without `current`, only global memory is shown. */

export const LEAST_REFRESH_MS = 5000;

/** @param {object} [input] @returns {Fields} */
export const inWorkspace = (input) => ({ workspace: address.workspace, sessionId: hostSession, input });

/** @param {Workspace} workspace */
export const nameOf = ({ id, origin }) => projectName(origin ?? id);

/** Whose facts those of a scope are. @param {string} scope @param {Workspace} [workspace] */
export const ownerOf = (scope, workspace) => (scope === 'workspace' && workspace ? nameOf(workspace) : words.memory.everyProject);

/** An address that names no workspace gets that of the host's session, or of the folder that the server runs in. @returns {Choice | undefined} */
export function useWorkspace() {
  /** @type {{ own: string | null, all: Workspace[] } | undefined} */
  const listed = use('workspaces', { sessionId: hostSession }, { leastMs: LEAST_REFRESH_MS });
  if (!listed) return undefined;
  const { workspace: id } = address;
  if (!id && listed.own) return void amend({ workspace: listed.own });
  const current = id ? (listed.all.find((each) => each.id === id) ?? { id, origin: null }) : undefined;
  return { current, all: current && !listed.all.includes(current) ? [current, ...listed.all] : listed.all, hasOwn: listed.own !== null };
}

/** @param {Choice} choice */
export function workspaceMenu({ current, all, hasOwn }) {
  const options = all.map((each) => /** @type {[string, string]} */ ([each.id, nameOf(each)]));
  return select(hasOwn ? options : [['', words.memory.noWorkspace], ...options], {
    value: current?.id ?? '',
    'aria-label': words.memory.scopes.workspace,
    onchange: (event) => visit(linkTo({ view: 'memory', workspace: entered(event) })),
  });
}
