// Paging in a host that sends the originals at each step. The stubs are stored in the host's own session, so they hold
// after a restart and in a fork, whether or not ctxkit answers.

/** @import { Client } from './client.mjs' */
/** @import { Edit, KeptEdit } from './types.js' */
/**
 * @template M
 * @typedef {object} History
 * @property {M[]} messages
 * @property {KeptEdit[]} kept The edits that the session holds.
 * @property {(message: M) => string} nameOf It stays the same for the life of the message.
 * @property {(message: M, edit: Edit) => M} edited
 */

/** @template M @param {History<M>} history @param {KeptEdit[]} edits */
export function withEdits({ messages, nameOf, edited }, edits) {
  const places = new Map(messages.map((message, index) => [nameOf(message), index]));
  const all = [...messages];
  for (const { message, edit } of edits) {
    const at = places.get(message);
    if (at !== undefined) all[at] = edited(all[at], edit);
  }
  return all;
}

/**
 * The messages to send, with the old stubs and any new ones. A stub is sent only once `keep` has stored it.
 * @template M
 * @param {Client} client
 * @param {History<M>} history
 * @param {(messages: M[]) => Promise<Edit[]>} ask
 * @param {(edits: KeptEdit[]) => unknown} keep
 */
export async function paged(client, history, ask, keep) {
  const { messages, kept, nameOf } = history;
  const added = await client.failOpen([], async () => {
    // ctxkit knows a block of thinking by its place among the others, so it is shown them all.
    const edits = await ask(withEdits(history, kept.filter(({ edit }) => edit.type !== 'drop_thinking')));
    const named = edits.map((edit) => ({ message: nameOf(messages[edit.at]), edit }));
    const isKept = (/** @type {KeptEdit} */ { message, edit }) => edit.type === 'drop_thinking' && kept.some((old) => old.message === message && old.edit.type === edit.type);
    const fresh = named.filter((edit) => !isKept(edit));
    if (fresh.length) await keep(fresh);
    return fresh;
  });
  return withEdits(history, [...kept, ...added]);
}
