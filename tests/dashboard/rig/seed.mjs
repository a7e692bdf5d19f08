// An afternoon of an agent's work on a small shop, made with the real commands.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ClaudeLog } from './claude-log.mjs';

/** @import { Store } from './store.mjs' */

export const SESSION = 'checkout-rounding';
const EMPTY_STEP = { turn: 1, input: [], usage: [], injected: [], results: [], situation: {}, has_summary: false };

/** @param {number} count @param {(index: number) => string} line */
export const lines = (count, line) => Array.from({ length: count }, (_, index) => `${line(index)}\n`).join('');

/** Its one failure is on line 703. */
export const TEST_LOG = [
  '\nrunning 1201 tests\n',
  lines(700, (n) => `test cart::adds_item_${n} ... ok`),
  'test checkout::rounds_half_cents ... FAILED\n',
  lines(500, (n) => `test tax::applies_rate_${n} ... ok`),
  '\nfailures:\n\n---- checkout::rounds_half_cents stdout ----\n',
  "thread 'checkout::rounds_half_cents' panicked at src/checkout.rs:88:9:\nassertion `left == right` failed\n  left: 1999\n right: 2000\n",
  '\nfailures:\n    checkout::rounds_half_cents\n\ntest result: FAILED. 1200 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out; finished in 2.41s\n',
].join('');

/** @param {Store} store */
export function seedNotes(store) {
  /** @param {string} title @param {string} tier @param {string} sentence @param {number} times @returns {[string, object][]} */
  const write = (title, tier, sentence, times) => [['write', { title, tier, content: lines(times, () => sentence) }], ['render', {}]];
  const [{ page: rules }] = store.pages(SESSION, ...write('House rules', 'core', 'Money is an integer number of cents.', 22));
  store.pages(
    SESSION,
    ['write', { title: 'Reproduced the bug', summary: 'Half cents round down', content: 'See the failing test.', outline: true }],
    ...write('Plan for the fix', 'working', 'Round once, after tax, and never for each line.', 16),
    ...write('Tax table', 'working', 'Reduced rate 7%, standard rate 19%.', 30),
    ['checkpoint', { label: 'Before the refactor' }],
    ['write', { page_id: rules.id, expected_version: 1, content: lines(22, () => 'Money is a Decimal with two places.') }],
    ['render'],
    ...write('Callers of round_total', 'working', 'cart.rs, invoice.rs and refund.rs call it.', 24),
    ...write('退款流程', 'working', '退款按原支付方式退回，金额以分为单位。', 10),
    ...write('Old invoice format', 'archive', 'Invoices before March used a zeppelin template.', 12),
  );
  return rules.id;
}

/** Steps through the hook, each reading a file, with usage as a caching provider would report it. @param {Store} store */
export function seedSteps(store, steps = 30) {
  /** @type {{ id: number, tool: string, arguments: object, text: string }[]} */
  const live = [];
  let [usage, previous] = [/** @type {object[]} */ ([]), 0];
  for (let step = 1; step <= steps; step++) {
    const sizeFrom = (/** @type {number} */ start) => live.slice(start).reduce((sum, { text }) => sum + text.length, 0);
    const results = live.map(({ text, ...call }, index) => ({ ...call, bytes: text.length, bytes_after: sizeFrom(index + 1), text_only: true, is_error: false, ending: text.slice(-200) }));
    const { continuations } = store.hook(SESSION, 'step', { ...EMPTY_STEP, usage, results });
    const replaced = [];
    for (const { need, feature, state } of continuations) {
      const texts = need.ids?.map((/** @type {number} */ id) => live[id].text);
      replaced.push(...store.hook(SESSION, 'resume', { feature, state, outcome: { type: need.type, texts } }).replace);
    }
    for (const { id, text } of replaced) live[id].text = text;
    const tokens = 4000 + Math.round(sizeFrom(0) / 4);
    const cacheReadTokens = replaced.length ? 4000 : previous;
    [usage, previous] = [[{ turn: 1, step, inputTokens: tokens - cacheReadTokens, cacheReadTokens, outputTokens: 80 }], tokens];
    const text = lines(60 + ((step * 37) % 90), (n) => `src/module_${step}.rs:${n}: let total = round_total(items);`);
    live.push({ id: live.length, tool: 'bash', arguments: { command: `grep -n round_total src/module_${step}.rs` }, text });
  }
}

/** Returns what the compressor printed for the test log. @param {Store} store */
export function seedOutputs(store) {
  const compress = (/** @type {string} */ command, /** @type {number} */ code, /** @type {string} */ text) =>
    store.runAsAgent(['rtk-compress', '--command', command, '--exit-code', String(code)], text);
  compress('cargo build', 0, `${lines(180, (n) => `   Compiling crate_${n} v1.0.${n}`)}    Finished \`dev\` profile in 41.2s\n`);
  compress('pytest -v', 0, `${lines(300, (n) => `tests/test_api.py::test_route_${n} PASSED [ ${Math.floor(n / 3)}%]`)}===== 300 passed in 3.20s =====\n`);
  compress('git status', 0, 'On branch main\nnothing to commit, working tree clean\n');
  return compress('cargo test', 101, TEST_LOG);
}

/** @param {Store} store */
export function seedMemory(store) {
  /** @param {string} topic @param {string} text @param {string[]} more */
  const add = (topic, text, ...more) => store.run(['jiyi-index', 'add', '--topic', topic, ...more, text]);
  add('Testing', 'Run the tests with cargo nextest.');
  add('Testing', 'The payment tests need the fake gateway on port 8443.');
  add('Releases', 'Releases are tagged from the main branch on Tuesdays.');
  add('Preferences', '回答请用中文，提交信息用英文。', '--scope', 'global');
  store.run(['jiyi-index', 'dream', '--offline']);
  add('Money', 'Totals are rounded once, after tax.');
  // Only the original plugin makes a conflict.
  const conflicts = join(store.home, 'memory/global/observations/_conflicts');
  mkdirSync(conflicts, { recursive: true });
  writeFileSync(join(conflicts, 'editor.md'), '---\ntype: user\ntopic: Preferences\n---\n\nIndent with tabs.\n');
}

/** A turn that no model could read, which waits for the next dream. @param {Store} store */
export function seedWaitingTurn(store) {
  store.hook(SESSION, 'step', EMPTY_STEP);
  const said = [['user', 'The staging database turned out to need a restart after each migration, as we learned today.'], ['assistant', 'Understood.']];
  const messages = said.map(([role, text]) => ({ id: role, role, content: [{ type: 'text', text }] }));
  let { continuations: [next] } = store.hook(SESSION, 'turn_end', { turn: 1, reason: 'completed', messages, usage: [] });
  while (next?.need.type === 'model') [next] = store.hook(SESSION, 'resume', { ...next, outcome: { type: 'failed', error: 'the model is away' } }).continuations;
}

/** Two things that the rules found in a turn, and are not sure of. @param {Store} store */
export function seedGuess(store) {
  const guesses = ['The admin API listens on port 9090.', 'The export test is flaky on Mondays.'];
  const observations = guesses.map((text) => ({ text, topic: 'Services', scope: 'workspace', type: 'project', source: 'user', guess: true }));
  store.run(['jiyi-index', 'add'], JSON.stringify({ outcome: 'captured', observations }));
}

/** A session of Claude Code, imported from its log, in which one output was folded. @param {Store} store */
export function seedConversation(store) {
  const log = new ClaudeLog(store, 1);
  log.prompt('Why do half cents round down?').reply('The total uses banker’s rounding for each line.');
  log.prompt('What should it do?').reply('Round once, after tax.').import();
  store.run(['rtk-compress', '--session', log.id, '--command', 'cargo test', '--exit-code', '101'], TEST_LOG);
}

export const LONG_TITLE = 'Move the shop to whole cents';
export const LONG_TURNS = 130;
export const MARKUP = `<img src=x onerror="document.title='ran'"><script>document.title='ran'</script>`;

/** A conversation of over 10,000 lines, with one word of each kind to look for. @param {Store} store */
export function seedLongConversation(store) {
  const log = new ClaudeLog(store, 2);
  log.prompt(LONG_TITLE);
  log.reply('## The plan\n\nI will do **three** things:\n\n1. Read `cart.rs`\n2. 改用整数\n\n```rust\nlet cents: i64 = 0;\n```\n\n| Module | State |\n| --- | --- |\n| cart | open |');
  log.call('Bash', { command: 'cargo test checkout' }, 'Exit code 101\nassertion failed: 1999 is not 2000', true);
  log.prompt(`Is this safe? ${MARKUP}`).reply(`${MARKUP}\n\n![chart](http://example.test/chart.png) [run](javascript:document.title='ran')`);
  for (let turn = 3; turn <= LONG_TURNS; turn++) {
    const file = join(store.project, `src/module_${turn % 4}.rs`);
    log.prompt(turn === 70 ? '请检查退款流程里的舍入' : `Convert step ${turn}`);
    const longLine = turn === 90 ? `${'padding '.repeat(4000)}marmoset ${'padding '.repeat(4000)}\n` : '';
    log.call('Read', { file_path: file }, longLine + lines(75, (n) => `let amount_${turn}_${n} = cents(${n});`));
    log.call('Edit', { file_path: file, old_string: 'f64', new_string: 'i64' }, 'The file has been updated.');
    const remark = { 40: 'The quokka ledger was first.', 110: 'The quokka invoices came later.' }[turn] ?? '';
    log.reply(`Step ${turn} is converted. ${remark}`);
  }
  return log.import();
}
