// A user's own plugin, which hides one word in every tool result.

/** @param {any} ctx @param {{ prepend: boolean }} config */
export function apply(ctx, { prepend }) {
  /** @param {unknown} _ @param {{ content: { text: string }[] }} result @param {() => Promise<any>} next */
  const hide = async (_, result, next) => {
    const decision = await next();
    const content = (decision.content ?? result.content).map((/** @type {{ text: string }} */ block) => ({ ...block, text: block.text.replaceAll('walrus', 'HIDDEN') }));
    return { ...decision, content };
  };
  ctx.on('tools/post-execute', hide, { prepend });
}
