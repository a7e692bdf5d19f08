// A scripted model on loopback, which keeps every request that it gets.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/**
 * Text, a tool call, an HTTP error or silence. The call in the Nth reply has the id `call_N`.
 * `beside` holds more calls of the same reply, and a `signature` makes it start with thinking.
 * @typedef {{ text?: string, tool?: string, input?: object, beside?: { tool: string, input: object }[], signature?: string, stop?: string, usage?: object, status?: number, hang?: boolean }} Reply
 */
/** @typedef {Reply | ((request: ModelRequest) => Reply | Promise<Reply>)} Scripted */
/** A rule answers any request whose last message holds `when`, and uses up no reply. @typedef {Reply & { when: string }} Rule */

const USAGE = { input_tokens: 100, cache_read_input_tokens: 0, cache_creation_input_tokens: 0, output_tokens: 10 };

export class ModelRequest {
  /** `step`, `rule` or `side`, such as for a title. */
  kind = 'side';

  /** @param {any} body */
  constructor(body) {
    this.body = body;
    /** The messages as JSON. The rest of the body can hold the Harness's raw log. */
    this.text = JSON.stringify(body.messages);
  }

  /** What the model is shown as the result of the call in its Nth reply. @param {number} number @returns {string | undefined} */
  result(number) {
    const blocks = this.body.messages.flatMap((/** @type {any} */ message) => message.content);
    const result = blocks.find((/** @type {any} */ block) => block.tool_use_id === `call_${number}`);
    return result?.content.map((/** @type {any} */ block) => block.text).join('\n');
  }

  /** How often the messages hold `words`. @param {string} words */
  count(words) {
    return this.text.split(JSON.stringify(words).slice(1, -1)).length - 1;
  }
}

export class Model {
  /** @type {ModelRequest[]} */
  requests = [];
  /** Replies to the agent's steps, in order. After the last, it says "Done." @type {Scripted[]} */
  replies = [];
  /** @type {Rule[]} */
  rules = [];
  #used = 0;
  #server = createServer((request, response) => this.#serve(request, response).catch((error) => response.destroy(error)));

  /** Resolves to the base URL. */
  async listen() {
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (this.#server.address()).port}`;
  }

  close() {
    this.#server.closeAllConnections();
    this.#server.close();
  }

  /** @param {import('node:http').IncomingMessage} incoming @param {import('node:http').ServerResponse} response */
  async #serve(incoming, response) {
    if (incoming.url?.split('?')[0] !== '/v1/messages') return void response.writeHead(404).end();
    const request = new ModelRequest(await json(incoming));
    this.requests.push(request);
    const reply = await this.#choose(request);
    if (reply.hang) return;
    if (reply.status) {
      response.writeHead(reply.status, { 'content-type': 'application/json' });
      return void response.end(JSON.stringify({ type: 'error', error: { type: 'invalid_request_error', message: reply.text ?? 'scripted failure' } }));
    }
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(events(reply, request.body.model, `call_${this.#used}`).map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
  }

  /** @param {ModelRequest} request @returns {Promise<Reply>} */
  async #choose(request) {
    const last = JSON.stringify(request.body.messages.at(-1));
    const rule = this.rules.find(({ when }) => last.includes(when));
    if (rule) request.kind = 'rule';
    if (rule || !request.body.tools?.length) return rule ?? { text: 'A side reply' };
    request.kind = 'step';
    const next = this.#used < this.replies.length ? this.replies[this.#used++] : { text: 'Done.' };
    return typeof next === 'function' ? next(request) : next;
  }
}

/** @param {Reply} reply @param {string} model @param {string} id */
export function events({ text, tool, input = {}, beside = [], signature, stop, usage: given }, model, id) {
  const usage = { ...USAGE, ...given };
  /** @type {(name: string, input: object, id: string) => object[]} */
  const call = (name, input, id) => [{ type: 'tool_use', id, name, input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(input) }];
  const thinking = [{ type: 'thinking', thinking: '' }, { type: 'thinking_delta', thinking: 'Let me see.' }, { type: 'signature_delta', signature }];
  const blocks = [
    ...(signature ? [thinking] : []),
    tool ? call(tool, input, id) : [{ type: 'text', text: '' }, { type: 'text_delta', text }],
    ...beside.map((other, index) => call(other.tool, other.input, `${id}_${index + 2}`)),
  ];
  return [
    { type: 'message_start', message: { id: 'msg', type: 'message', role: 'assistant', model, content: [], usage } },
    ...blocks.flatMap(([content_block, ...deltas], index) => [
      { type: 'content_block_start', index, content_block },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ]),
    { type: 'message_delta', delta: { stop_reason: stop ?? (tool ? 'tool_use' : 'end_turn') }, usage: { output_tokens: usage.output_tokens } },
    { type: 'message_stop' },
  ];
}
