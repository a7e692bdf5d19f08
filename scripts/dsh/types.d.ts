// What the script uses of DeepSeek Harness, and its side of the protocol in src/host/dsh/.

export interface Block { type: string; text?: string; id?: string; name?: string; arguments?: string }
export interface Message {
  id: string;
  role: string;
  source?: { kind: string };
  content: Block[];
  toolCallId?: string;
  isError?: boolean;
}
export interface SessionEvent { type: string; seq: number; data: any; surfaceOp?: unknown }
export interface Header { id: string; cwd?: string; origin?: string }
export interface Session {
  header: Header;
  surface: { nodes: readonly number[] };
  eventAt(seq: number): SessionEvent;
  deriveEventMessage(event: SessionEvent): Message | null;
  deriveMessages(): Message[];
  requestHeader(): { config: { provider: string; model: string }; tools?: unknown[] } | undefined;
  append(type: string, data: unknown, placement?: unknown): void;
}
export interface Agent { session: Session }
export interface Call { name: string; arguments: unknown; agent?: Agent; parent?: unknown }
export interface Context {
  on(event: string, listener: (...args: any[]) => unknown, options?: object): void;
  get(service: string): any;
  inject(services: string[], use: (ctx: any) => void): void;
  tools: { register(tool: object): void };
  commands: { register(command: object): void };
}

/** The `config` of the row that `ctxkit install dsh` writes. */
export interface Installed { executable: string; commands: string; home: string }
/** A session that is only on disk has a header and nothing else. */
export interface Subject { header: Header; live?: Session }
export interface Event { type: string; [field: string]: unknown }
export interface Interests { before_tool: string[]; after_tool: string[]; results: number; timeout_ms: number }
export interface ModelCall { model: string | null; system: string; prompt: string; max_tokens: number; timeout_ms: number }
export type Need =
  | { type: 'time'; delay_ms: number }
  | ({ type: 'model' } & ModelCall)
  | { type: 'results'; ids: number[] }
  | { type: 'context' };
export interface Continuation { seat: string; state: unknown; need: Need }
export interface Answer { text: string; failed?: boolean; status?: number; content_type?: string; note?: string }
export interface Reply {
  protocol: number;
  interests: Interests;
  tools: { name: string; description: string; parameters: object }[];
  commands: { name: string; description: string; hint: string }[];
  routes: string[];
  answer: Answer | null;
  inject: { source: string; text: string }[];
  replace: { id: number; text: string }[];
  continuations: Continuation[];
  warnings: string[];
}
