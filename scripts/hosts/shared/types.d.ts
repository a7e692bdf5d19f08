// The plugins' side of the protocol in src/hosts/plugin.rs.

/** Where `ctxkit install` found the executables and the store. */
export interface Installed { executable: string; commands: string; home: string }
/** The session that an event is about. */
export interface Subject { id: string; cwd?: string; subagent: boolean }
export interface Event { type: string; [field: string]: unknown }
export interface Interests { before_tool: string[]; after_tool: string[]; results: number; timeout_ms: number }
export interface ModelCall { model: string | null; system: string; prompt: string; max_tokens: number; timeout_ms: number }
export type Need =
  | { type: 'time'; delay_ms: number }
  | ({ type: 'model' } & ModelCall)
  | { type: 'results'; ids: number[] }
  | { type: 'context' };
export interface Continuation { feature: string; state: unknown; need: Need }
export interface Answer { text: string; failed?: boolean; status?: number; content_type?: string; note?: string }
/** A change to the message at index `at`. An `id` is that of a call. */
export type Edit =
  | { type: 'result'; at: number; id: string; text: string }
  | { type: 'arguments'; at: number; id: string; arguments: object }
  | { type: 'drop_thinking'; at: number };
/** An edit as it is stored in the host's session, where a name stands for the message's index. */
export interface KeptEdit { message: string; edit: Edit }
/** The new context: one message from the user's side with `text`, then the host's messages from index `keep_from`. */
export interface Brief { text: string; keep_from: number }
/** Resolves to the model's reply, or to nothing where the host has no model. */
export type CallModel = (call: ModelCall) => Promise<string | undefined>;
export interface Reply {
  protocol: number;
  interests: Interests;
  tools: { name: string; description: string; parameters: object }[];
  commands: { name: string; description: string; hint: string }[];
  routes: string[];
  answer: Answer | null;
  inject: { source: string; text: string }[];
  replace: { id: number; text: string }[];
  edits: Edit[];
  brief: Brief | null;
  failed: string[];
  continuations: Continuation[];
  notices: string[];
  warnings: string[];
}
/** Runs ctxkit with `input` on its stdin, and resolves to its stdout. */
export type Run = (input: string, timeout: number) => Promise<string>;
/** Shows the user a line that the model does not see. */
export type Tell = (text: string, isWarning: boolean, subject?: Subject) => void;
