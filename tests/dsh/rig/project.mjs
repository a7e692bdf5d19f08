// Files for the model to work on.

/** A real test suite with one failure among 400 passes. */
export const SUITE = {
  'test_shop.py': [
    'import unittest',
    'class Shop(unittest.TestCase):',
    ...Array.from({ length: 400 }, (_, n) => `    def test_item_${n}(self): pass`),
    '    def test_total(self): self.assertEqual(41, 42)',
    '',
  ].join('\n'),
};
export const RUN_SUITE = 'python3 -B -m unittest -v';

/** Source files of about 8 kB, each with words of its own. @param {number} count */
export function sources(count) {
  const text = (/** @type {number} */ file) =>
    Array.from({ length: 200 }, (_, line) => `export const value_${file}_${line} = ${(file + 1) * (line + 7919)};\n`).join('');
  return Object.fromEntries(Array.from({ length: count }, (_, file) => [`src/file_${file}.js`, `// landmark${file}x\n${text(file)}`]));
}

/** The command that a marker or stub names. @param {string | undefined} text */
export function commandIn(text) {
  const command = text?.match(/vctx-page read o[0-9a-f]{12}( --lines \d+-\d+)?/)?.[0];
  if (!command) throw new Error(`no marker in: ${text}`);
  return command;
}
