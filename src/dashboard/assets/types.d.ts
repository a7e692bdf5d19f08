// What the API in ../api/ replies with, as far as the page uses it.

export type Child = Node | string | number | false | null | undefined | Child[];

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
export interface Settings { dashboard: Preferences & Values; compress: Values; hook: Values; paging: Values; memory: Values }

/** What a view is given. It lasts until another view is drawn. */
export interface Screen {
  signal: AbortSignal;
  preferences: Preferences;
  session?: Session;
  /** What follows the view's name in the address, such as a page's id. */
  item?: string;
  configure(section: keyof Settings, values: Values): Promise<Settings>;
}

export interface Session { scope: string; session: string; pages: number }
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
  now: { occupancy: number; used_bytes: number; free_bytes: number; overhead_bytes: number; stable_prefix_bytes: number };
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

export interface ListedPage { id: string; title: string; tier: Tier; version: number; bytes: number; summary: string; mode: 'full' | 'index' }
export interface Hit { id: string; kind: 'page' | 'output'; title: string; tier?: Tier; lines: { line: number; pieces: [string, boolean][] }[] }
export interface Page {
  id: string;
  title: string;
  tier: Tier;
  version: number;
  outline: boolean;
  content: string;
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
}
export interface Savings { total: Totals; tools: Totals[]; days: Totals[] }
export interface ListedOutput { id: string; tool: string; command: string; bytes: number | null; last_used: number }
export interface Fold { first: number; last: number }
export interface Compressed {
  id: string;
  tool: string;
  command: string;
  cwd: string;
  bytes_in: number;
  bytes_out: number | null;
  lines: { text: string; fold: Fold | null }[];
  folds: Fold[];
  truncated: boolean;
  reason: string | null;
}
export interface Original { first: number; total: number; lines: string[] }

export type Scope = 'global' | 'workspace';
export interface Fact { id: string; topic: string; text: string; scope: Scope; date: string | null }
export interface Topic { topic: string; title: string; scope: Scope; description: string; facts: number; inbox: number }
export interface Activity { status: string; count: number; at: string; error?: string }
export interface Dream { via: string; processed: number; at: string; warnings: string[]; error?: string }
export interface MemoryStatus {
  workspace: string | null;
  facts: number;
  topics: number;
  inbox: number;
  conflicts: number;
  queued: number;
  last_capture: Activity | null;
  last_injection: Activity | null;
  last_dream: Dream | null;
}
export interface Memory { enabled: boolean; status: MemoryStatus; workspaces: string[]; topics: Topic[]; inbox: Fact[]; conflicts: Fact[] }
