// Stands on both sides of ctxkit before a step: sets fields of the decision inside it, and records what comes out.
import { writeFileSync } from 'node:fs';

/** @typedef {() => Promise<{ messages: object[] }>} Next */

/** @param {any} ctx @param {{ fields: object, record: string }} config */
export function apply(ctx, { fields, record }) {
  const inner = async (/** @type {unknown} */ _, /** @type {Next} */ next) => {
    const decision = await next();
    return { ...decision, ...fields, countInside: decision.messages.length };
  };
  const outer = async (/** @type {unknown} */ _, /** @type {Next} */ next) => {
    const decision = await next();
    writeFileSync(record, JSON.stringify(decision));
    return decision;
  };
  // Once a turn starts, ctxkit's listener is in place.
  ctx.on('session/event', (/** @type {unknown} */ _, /** @type {{ type: string }} */ { type }) => {
    if (type !== 'turn/start') return;
    ctx.on('agent/pre-step', inner);
    ctx.on('agent/pre-step', outer, { prepend: true });
  });
}
