// What the script uses of DeepSeek Harness.
import type * as Shared from '../shared/types.js';

export interface Block { type: string; text?: string; id?: string; name?: string; arguments?: string }
export interface Message {
  id: string;
  role: string;
  source?: { kind: string; model?: string };
  content: Block[];
  toolCallId?: string;
  isError?: boolean;
}
export interface SessionEvent { type: string; seq: number; time: number; data: any; surfaceOp?: unknown }
export interface Header { id: string; cwd?: string; origin?: string }
export interface ModelRoute { provider: string; model: string; maxTokens?: number }
export interface Session {
  header: Header;
  /** The number of events so far. */
  seq: number;
  surface: { nodes: readonly number[] };
  eventAt(seq: number): SessionEvent;
  deriveEventMessage(event: SessionEvent): Message | null;
  deriveMessages(): Message[];
  requestHeader(): { config: ModelRoute; tools?: unknown[] } | undefined;
  append(type: string, data: unknown, placement?: unknown): void;
}
export interface Agent { session: Session }
export interface Call { name: string; arguments: unknown; agent?: Agent; parent?: unknown }
export interface Context {
  on(event: string, listener: (...args: any[]) => unknown, options?: object): () => void;
  events: any;
  get(service: string): any;
  inject(services: string[], use: (ctx: any) => void): void;
  tools: { register(tool: object): void };
  commands: { register(command: object): void };
}

/** A session that is only on disk is not live. */
export interface Subject extends Shared.Subject { live?: Session }
export type { Answer, Continuation, Event, Installed, ModelCall, Reply } from '../shared/types.js';
