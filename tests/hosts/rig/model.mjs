// A scripted model on loopback that speaks Claude Code's API and Codex's, and keeps every request.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { events as messageEvents } from '../../dsh/rig/model.mjs';
import { BOUND_ERROR, signature, thinkingIn, tokensOf } from '../../dsh/rig/provider.mjs';

/**
 * Text, a tool call, or a script for Codex's code mode. The call in the Nth reply has the id `call_N`.
 * @typedef {{ text?: string, tool?: string, namespace?: string, input?: object, script?: string, tokens?: number, beside?: { tool: string, input: object }[] }} Reply
 */
/** @typedef {Reply | ((request: ModelRequest) => Reply)} Scripted */

/** How each host asks for a summary, or shows that it does. */
const ASKS_FOR_SUMMARY = /create a detailed summary|context summarization|<conversation>/i;

export class ModelRequest {
  /** @param {any} body */
  constructor(body) {
    /** @type {any[]} */
    this.items = body.messages?.flatMap((/** @type {any} */ message) => message.content) ?? body.input;
    this.text = JSON.stringify(body);
    this.body = body;
  }

  /** What the model is shown as the result of the call in its Nth reply. @param {number} number @returns {string} */
  result(number) {
    const id = `call_${number}`;
    const item = this.items.find((item) => item.tool_use_id === id || (item.call_id === id && 'output' in item));
    const content = item.content ?? item.output;
    return typeof content === 'string' ? content : content.map((/** @type {any} */ block) => block.text).join('');
  }

  /** Whether that result is marked as an error. @param {number} number */
  failed(number) {
    return this.items.some((item) => item.tool_use_id === `call_${number}` && item.is_error);
  }

  /** How often the request holds `words`. @param {string} words */
  count(words) {
    return this.text.split(JSON.stringify(words).slice(1, -1)).length - 1;
  }
}

export class Model {
  /** The agent's own steps, without side requests such as for a title. @type {ModelRequest[]} */
  steps = [];
  /** The requests for a summary that used up no reply. @type {ModelRequest[]} */
  summaries = [];
  /** The requests with no tools that ask for no summary: for a title, or for memory. @type {ModelRequest[]} */
  sides = [];
  /** How many requests got a 400 for void thinking. */
  refusals = 0;
  /** @type {Scripted[]} */
  #replies;
  #server = createServer((request, response) => this.#serve(request, response).catch((error) => response.destroy(error)));

  /** After the last reply, it says "Done." A lifelike model thinks and reports true usage. One that binds refuses void thinking.
   * `side` answers the side requests.
   * @param {Scripted[]} replies @param {{ lifelike?: boolean, binds?: boolean, firstCall?: number, side?: (request: ModelRequest) => Reply | Promise<Reply> }} options */
  constructor(replies, { lifelike = false, binds = false, firstCall = 1, side = () => ({ text: 'A side reply' }) } = {}) {
    this.#replies = replies;
    this.options = { lifelike, binds, firstCall, side };
  }

  /** Resolves to the base URL. */
  async listen() {
    await once(this.#server.listen(0, '127.0.0.1').unref(), 'listening');
    return `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (this.#server.address()).port}`;
  }

  close() {
    this.#server.close().closeAllConnections();
  }

  /** @param {import('node:http').IncomingMessage} incoming @param {import('node:http').ServerResponse} response */
  async #serve(incoming, response) {
    const path = incoming.url?.split('?')[0];
    if (path !== '/v1/messages' && path !== '/v1/responses') return void response.writeHead(404).end();
    const body = /** @type {any} */ (await json(incoming));
    const { lifelike, binds, firstCall } = this.options;
    if (binds && thinkingIn(body).voided) {
      this.refusals += 1;
      const error = { type: 'invalid_request_error', message: BOUND_ERROR };
      return void response.writeHead(400, { 'content-type': 'application/json' }).end(JSON.stringify({ type: 'error', error }));
    }
    const chosen = this.#choose(new ModelRequest(body));
    const id = `call_${this.steps.length + firstCall - 1}`;
    const reply = await chosen;
    const usage = { input_tokens: reply.tokens ?? (lifelike ? tokensOf(body) : 100) };
    if (!body.stream) {
      const whole = { id, type: 'message', role: 'assistant', model: body.model, content: [{ type: 'text', text: reply.text }], stop_reason: 'end_turn' };
      return void response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify({ ...whole, usage: { ...usage, output_tokens: 10 } }));
    }
    const message = { ...reply, usage, signature: lifelike ? signature(body) : undefined };
    const events = body.input ? responseEvents(reply, id) : withOwnId(messageEvents(message, body.model, id));
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join(''));
  }

  /** @param {ModelRequest} request @returns {Reply | Promise<Reply>} */
  #choose(request) {
    const { input, tools, messages } = request.body;
    if (this.options.lifelike && ASKS_FOR_SUMMARY.test(JSON.stringify(messages.slice(-2)))) {
      this.summaries.push(request);
      return { text: 'THE SUMMARY' };
    }
    if (!input && !tools?.length) {
      this.sides.push(request);
      return this.options.side(request);
    }
    const next = this.#replies[this.steps.push(request) - 1] ?? { text: 'Done.' };
    return typeof next === 'function' ? next(request) : next;
  }
}

/** Claude Code joins the messages that share an id. @param {any[]} events */
function withOwnId([start, ...rest]) {
  return [{ ...start, message: { ...start.message, id: crypto.randomUUID() } }, ...rest];
}

/** @param {Reply} reply @param {string} id */
function responseEvents({ text, tool, namespace, input, script, tokens = 100 }, id) {
  /** @type {object} */
  let item = { type: 'message', role: 'assistant', content: [{ type: 'output_text', text }] };
  if (tool) item = { type: 'function_call', call_id: id, name: tool, namespace, arguments: JSON.stringify(input) };
  if (script) item = { type: 'custom_tool_call', call_id: id, name: 'exec', input: script };
  return [
    { type: 'response.created', response: { id } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id, usage: { input_tokens: tokens, output_tokens: 0, total_tokens: tokens } } },
  ];
}
