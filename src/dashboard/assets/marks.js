// The words to mark in a text: the phrase that is being looked for, or those of the search hit that led here.
import { address } from './address.js';
import { h } from './dom.js';

/** @import { Child } from './types.js' */

let lastSource = '';
let pattern = /$^/;

/** @returns {string[]} */
export function wordsToMark() {
  const phrase = address.find?.trim();
  return phrase ? [phrase] : (address.mark?.split(' ').filter(Boolean) ?? []);
}

/** @param {string} text @returns {Child} */
export function marked(text) {
  const longestFirst = wordsToMark().sort((a, b) => b.length - a.length);
  const source = longestFirst.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')).join('|');
  if (!source) return text;
  if (source !== lastSource) pattern = new RegExp(`(${source})`, 'iu');
  lastSource = source;
  return text.split(pattern).map((piece, index) => (index % 2 ? h('mark', {}, piece) : piece));
}
