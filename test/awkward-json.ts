/** JSON that is easily changed on its way. Each sample is text, so that no parser stands between it and a test. */
import fc from 'fast-check';

export const ID = '1234567890123456789';
export const DECIMAL = '1234567890123456.789012345';

const number = fc.oneof(
  fc.constantFrom(
    '9007199254740993',
    '-9223372036854775808',
    '18446744073709551615',
    '0.1',
    '1e400',
    '-1e-400',
  ),
  fc.bigInt({ min: -(10n ** 40n), max: 10n ** 40n }).map(String),
  fc.stringMatching(/^-?[1-9]\d{0,8}\.[1-9]\d{18,24}[1-9]$/),
);
const PIECES = [
  '"',
  '\\',
  '\0',
  '\ud800',
  '\n',
  '\u2028',
  'ñ🍅',
  `:${ID},`,
  '$&',
  '{x}',
  '<!--</script>',
  ' ',
];
const text = fc
  .array(fc.constantFrom(...PIECES), { maxLength: 4 })
  .map((pieces) => JSON.stringify(pieces.join('')));
const key = fc.constantFrom('id', '__proto__', 'constructor', 'toJSON', 'digits', 'a b', '', '\0');

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    number,
    number,
    text,
    fc.constantFrom('null', 'true'),
    tie('list'),
    tie('object'),
  ),
  list: fc.array(tie('value'), { maxLength: 3 }).map((items) => `[${items}]`),
  object: fc
    .uniqueArray(fc.tuple(key, tie('value')), { maxLength: 3, selector: ([name]) => name })
    .map((entries) => `{${entries.map(([name, item]) => `${JSON.stringify(name)}:${item}`)}}`),
}));

/** One object in compact JSON, which holds `count` random values and the ones that every path has to carry. */
export const awkwardJson = (seed, count = 25) =>
  `{"id":${ID},"amount":${DECIMAL},"__proto__":{"id":-${ID}},"odd":${JSON.stringify(PIECES.join(''))},"more":[${fc.sample(value, { seed, numRuns: count })}]}`;

/** Without the white space between its values. */
export const compact = (json) => json.replace(/("(?:[^"\\]|\\.)*")|\s+/g, '$1');

export const sendRawJson = (response, json) =>
  response.writeHead(200, { 'content-type': 'application/json' }).end(json);
