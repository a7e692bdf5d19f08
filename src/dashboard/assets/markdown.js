// A reply's Markdown, which the API sends as a tree. Its text only ever becomes text nodes, and nothing in it is fetched.
import { h } from './dom.js';
import { landing } from './lines.js';
import { marked } from './marks.js';

/** @import { Child, MarkdownNode } from './types.js' */

/** The element for each kind of node. Any other kind is a span. @type {Record<string, string>} */
const TAGS = {
  paragraph: 'p',
  heading: 'h4',
  quote: 'blockquote',
  code_block: 'pre',
  code_line: 'div',
  code: 'code',
  bullets: 'ul',
  numbers: 'ol',
  item: 'li',
  rule: 'hr',
  table: 'table',
  head_row: 'tr',
  row: 'tr',
  head_cell: 'th',
  cell: 'td',
  emphasis: 'em',
  strong: 'strong',
  deleted: 's',
};
const WEB_ADDRESS = /^https?:\/\//i;

/** @param {MarkdownNode[]} nodes @param {number} target The line to land on, or 0. @returns {Child} */
export function markdown(nodes, target) {
  const landsOn = target ? lastStartingBy(nodes, target) : undefined;
  /** @param {MarkdownNode} node @returns {Child} */
  function draw(node) {
    if (typeof node === 'string') return marked(node);
    const children = node.children.map(draw);
    if (node.kind === 'link') return link(node.address ?? '', children);
    const attributes = { start: node.start, 'data-level': node.level, ...(node === landsOn && landing()) };
    return h(TAGS[node.kind] ?? 'span', attributes, children);
  }
  return nodes.map(draw);
}

/** A picture is a link too, so that reading a reply tells no server of it. @param {string} href @param {Child} children */
function link(href, children) {
  if (!WEB_ADDRESS.test(href)) return h('span', { class: 'reference', title: href }, children);
  return h('a', { href, title: href, target: '_blank', rel: 'noopener noreferrer' }, children);
}

/** The innermost block that holds `line`. @param {MarkdownNode[]} nodes @param {number} line @returns {MarkdownNode | undefined} */
function lastStartingBy(nodes, line) {
  const block = nodes.findLast((node) => typeof node !== 'string' && node.line !== undefined && node.line <= line);
  return typeof block === 'object' ? (lastStartingBy(block.children, line) ?? block) : undefined;
}
