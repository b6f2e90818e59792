import type { LlamaModel, Token } from 'node-llama-cpp';

/** No character takes more tokens than it has bytes. */
const MOST_TOKENS_OF_A_CHARACTER = 4;

/** Gives the text of each token of a reply in turn. A token that ends inside a character waits for the rest. */
export function replyDecoder(model: LlamaModel): (token: Token) => string {
  let previous: Token[] = [];
  let pending: Token[] = [];
  return (token) => {
    pending.push(token);
    // Control tokens are kept: some models write their calls with them.
    const text = model.detokenize(pending, true, previous);
    if (text.endsWith('\uFFFD') && pending.length < 4 * MOST_TOKENS_OF_A_CHARACTER) return '';
    previous = pending;
    pending = [];
    return text;
  };
}
