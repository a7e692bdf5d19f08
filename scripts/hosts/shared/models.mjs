// Which of a provider's models to lend to memory.

const SMALL = /\b(haiku|flash|mini)\b/i;
const NOT_FOR_TEXT = /audio|image|realtime|transcribe|tts/i;

/** The newest small model of the same family as the session's own, else that one. @param {string[]} ids @param {string} own */
export function smallModelAmong(ids, own) {
  if (SMALL.test(own)) return own;
  const [family] = own.split(/[-\d]/);
  const small = ids.filter((id) => id.startsWith(family) && SMALL.test(id) && !NOT_FOR_TEXT.test(id));
  return small.sort((one, other) => one.localeCompare(other, 'en', { numeric: true })).at(-1) ?? own;
}
