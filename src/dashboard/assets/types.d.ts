// The page's own types, then what the API in ../api/ replies with, as far as the page uses it.

export type Attributes = Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>;
export interface Described { tag: string; attributes: Attributes; children: Child[] }
export type Child = Described | string | number | false | null | undefined | Child[];
export type View = (settings: Settings) => Child;

export interface Address {
  view: string;
  /** The id of a note or of a saved output. */
  item?: string;
  session?: string;
  workspace?: string;
  scope?: string;
  topic?: string;
  /** What the view's list is searched for. */
  q?: string;
  tier?: string;
  kind?: string;
  /** Where the view's main list starts, and where a second list does. */
  offset?: string;
  inner?: string;
  version?: string;
  line?: string;
  find?: string;
  /** The byte of a long line to show it from. */
  from?: string;
  /** The words of the search hit that led here, and the fact that it was. */
  mark?: string;
  fact?: string;
  /** Whether a conversation is shown as its stored text. */
  raw?: string;
  /** The filters of a list. `of` is a session. */
  host?: string;
  since?: string;
  until?: string;
  in?: string;
  file?: string;
  of?: string;
  project?: string;
}

/** `sessionId` is read by a host, which then knows the session's folder and live context. */
export interface Fields { input?: object; session?: string; workspace?: string; sessionId?: string; reveal?: boolean }
export interface Report { text?: string; warnings?: string[] }
/** A write, whose target is fixed when its button is drawn. */
export interface Change {
  action: string;
  fields: Fields;
  timeoutMs?: number;
  done?(): unknown;
  report?(result: any): string | Report;
}

export interface Preferences {
  enabled: boolean;
  show_tab: boolean;
  show_panel: boolean;
  show_ledger: boolean;
  show_usage: boolean;
  compact: boolean;
  events: number;
  refresh_ms: number;
  language: 'auto' | 'en' | 'zh';
  theme: 'auto' | 'light' | 'dark';
}
export type Values = Record<string, string | number | boolean>;
export type Section = 'dashboard' | 'compress' | 'hook' | 'paging' | 'conversations' | 'memory';
export interface Fault { message: string; resets: string | null }
export interface Settings extends Record<Section, Values> {
  dashboard: Preferences & Values;
  path: string;
  faults: Fault[];
  is_unreadable: boolean;
  /** What each host is called, by its name in the store. */
  hosts: Record<string, string>;
}

export interface Session {
  /** What the address and the API know it by. */
  name: string;
  /** The host's id for it. */
  id: string;
  host: string | null;
  project: string;
  title: string;
  updated: number | null;
  notes: number;
  conversation: string | null;
  turns: number;
  lines: number;
  totals: Totals;
  /** Given for one session, not in a list. */
  state: 'kept' | 'deleted' | 'unknown';
}
export interface SessionList { total: number; sessions: Session[] }

export interface LineSpan { first: number; last: number }
export type MarkdownNode = string | { kind: string; line?: number; address?: string; start?: number; level?: number; children: MarkdownNode[] };
interface Placed { lines: LineSpan; time: number | null; taken_back: boolean }
export interface PromptMessage extends Placed { kind: 'prompt'; text: string; rest: LineSpan | null }
export interface ReplyMessage extends Placed { kind: 'reply'; markdown: MarkdownNode[]; rest: LineSpan | null }
export interface CallMessage extends Placed {
  kind: 'call';
  tool: string;
  subject: string;
  has_input: boolean;
  result: { lines: LineSpan; is_empty: boolean; failed: boolean; exit_code: number | null } | null;
}
export interface MarkMessage extends Placed { kind: 'mark'; mark: string; text: string; rest: LineSpan | null }
export type Message = PromptMessage | ReplyMessage | CallMessage | MarkMessage;
export interface Conversation {
  messages: Message[];
  earlier: { count: number; line: number } | null;
  later: { count: number; line: number } | null;
  start: number;
  end: number;
  prompts: { line: number; turn: number; start: string; taken_back: boolean }[];
  files: { path: string; line: number; edits: number }[];
}

export type Tier = 'core' | 'working' | 'archive';
export interface Policy {
  mode: 'manual' | 'turns' | 'threshold' | 'either';
  strategy: 'value' | 'lru';
  every_n: number;
  threshold_pct: number;
  target_pct: number;
  keep_recent: number;
}
export interface Run {
  evicted: string[];
  before: number;
  after: number;
  target: number;
  updated: number;
  epoch: number;
  policy: Policy;
  noop_reason: 'no_working_pages' | 'protected_pages' | 'below_target' | null;
  missed_reason: 'core_pages' | 'protected_pages' | null;
}
export interface Step {
  turn: number | null;
  step: number | null;
  source: 'provider' | 'simulated';
  billed_input: number;
  cache_read_tokens: number;
  hit_ratio: number | null;
  paged: { results: number; bytes: number; pages: number };
}
export interface Render { generation: number; text_bytes: number; invalidated_bytes: number; prefix_intact: boolean }
export interface Move { created: number; page_id: string; title: string | null; from_tier: Tier | null; to_tier: Tier; reason: string; bytes: number }
export interface Overview {
  budget: number;
  now: { epoch: number; occupancy: number; used_bytes: number; free_bytes: number; overhead_bytes: number; stable_prefix_bytes: number };
  composition: Record<`${Tier | 'outline' | 'folded'}_${'bytes' | 'pages'}`, number>;
  totals: { renders: number; prefix_intact_ratio: number | null; invalidated_bytes_mean: number | null; folds: number };
  renders: Render[];
  residency: Move[];
  usage: { steps: Step[]; totals: { calls: number; hit_ratio: number | null; cache_read: number; cache_write: number; uncached_input: number; output: number } };
  replacement: { policy: Policy; state: { runs: number; last: Run | null } };
}
export interface ContextView {
  provider: string | null;
  model: string | null;
  message_count: number;
  tool_count: number;
  roles: Record<string, number>;
  role_bytes: Record<string, number>;
  tool_bytes: number;
  bytes: number;
  fingerprint: string;
  truncated: boolean;
  preview: string;
}
export interface Live { hosted: boolean; current: ContextView | null; last_request: ContextView | null }

export interface ListedNote { id: string; title: string; tier: Tier; version: number; bytes: number; summary: string; mode: 'full' | 'index' }
export interface MatchedLine { line: number; pieces: [string, boolean][] }
export interface Passage { speaker: string | null; turn: number | null; subject: string | null; lines: MatchedLine[] }
export interface Hit {
  kind: 'memory' | 'page' | 'output' | 'conversation';
  id: string;
  title: string;
  project?: string;
  date?: string;
  count: number;
  passages: Passage[];
  tier?: Tier;
  host?: string;
  session?: string;
  workspace?: string;
  topic?: string;
  guess?: boolean;
}
export interface Found { hits: Hit[]; partial: boolean; corrected: string | null; phrase_missing: boolean }
export interface Note {
  id: string;
  title: string;
  tier: Tier;
  version: number;
  outline: boolean;
  summary: string;
  tags: string[];
  links: string[];
  history: { version: number; created: number }[];
}
export interface Checkpoint { id: string; label: string; created: number }

export interface Totals {
  name: string;
  calls: number;
  compacted: number;
  bytes_in: number;
  bytes_out: number;
  bytes_saved: number;
  bytes_read_back: number;
  bytes_paged_out: number;
  summaries_avoided: number;
}
export interface Savings { total: Totals; tools: Totals[]; days: Totals[] }
export interface ListedOutput { id: string; title: string; bytes: number | null; last_used: number }
export interface OutputList { total: number; outputs: ListedOutput[] }
export interface Fold { first: number; last: number }
export type SentLine = (string | { text: string; line: number })[];
export interface Output {
  id: string;
  title: string;
  bytes: number;
  session: string | null;
  sent: { bytes: number; lines: SentLine[]; folds: Fold[] } | null;
}
/** A text that is read by lines. `size` changes when it grows. */
export interface TextName { id: string; version?: number; session?: string; size?: number }
export interface Lines { first: number; total: number; lines: string[]; cut: number[] }
export interface LinePiece { text: string; start: number; end: number; bytes: number; previous: number }
export interface Matches { total: number; lines: number[] }

export type Scope = 'global' | 'workspace';
export interface Workspace { id: string; origin: string | null; enabled?: boolean }
export interface Fact {
  id: string;
  topic: string;
  text: string;
  scope: Scope;
  date: string | null;
  source: string;
  host: string | null;
  session?: string | null;
  guess: boolean;
  trust?: string;
  /** Why it waits for review, and the newer fact that it resembles. */
  reason?: string;
  twin?: string;
  /** The user's words that it was taken from. */
  quote?: string | null;
}
export interface Topic { topic: string; title: string; scope: Scope; description: string; facts: number; inbox: number }
export interface Activity { status: string; count: number; at: string; error?: string }
export interface Dreamt { via: string; processed: number; merged: number; superseded: number; warnings: string[]; error?: string }
export interface TopicDetail { title: string; path: string | null; facts: Fact[]; set_aside: Fact[] }
export interface WaitingTurn { id: string; created: string; text: string }
export interface Some<Row> { total: number; rows: Row[] }
export interface DreamPass { id: string; scope: Scope; at: string | null; added: Some<Fact>; merged: Some<Fact>; superseded: Some<Fact> }
export interface MemoryStatus {
  workspace: string | null;
  facts: number;
  topics: number;
  inbox: number;
  conflicts: number;
  queued: number;
  last_capture: Activity | null;
  last_injection: Activity | null;
  last_dream: (Dreamt & { at: string }) | null;
}
export interface Memory { status: MemoryStatus; topics: Topic[]; inbox: Fact[]; conflicts: Fact[] }
export interface Review { waiting: Some<Fact>; set_aside: Some<Fact>; turns: Some<WaitingTurn>; last_dreams: DreamPass[] }
