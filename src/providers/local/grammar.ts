/**
 * A grammar under which a model writes what it likes, but can finish a call only with a tool on offer and a valid
 * input. Prose stays as easy as a call: a model that may write only tags calls a tool whatever it is asked.
 */
import { type ModelRequest, parametersOf, type ToolSpec } from '../../agent/model.ts';
import { Shape } from '../../agent/shape.ts';
import { writeJson } from '../../definitions/json.ts';
import { literal, Rules } from './grammar-rules.ts';

type Wanted = Pick<ModelRequest, 'protocol' | 'tools' | 'outputSchema' | 'strictFormat'>;

const SPACE = String.raw`[ \n]{0,2}`;

export function replyGrammar({ protocol, tools, outputSchema, strictFormat }: Wanted): string {
  const rules = new Rules();
  const json = outputSchema && rules.value(Shape.of(outputSchema), 0);
  const afterTag: Record<string, string> = {};
  if (protocol === 'xml') {
    afterTag['<final_answer>'] = json
      ? `${json} "</final_answer>"`
      : rules.textUntil({ '</final_answer>': '""' }, true);
    if (tools.length > 0) afterTag['<tool>'] = xmlCalls(rules, tools);
  }
  if (tools.length > 0 && !(protocol === 'xml' && strictFormat))
    afterTag['<tool_call>'] = jsonCalls(rules, tools);

  const allowsProse = !json && !(protocol === 'xml' && strictFormat);
  if (allowsProse) {
    const thought = rules.textUntil({ '</think>': 'root' }, false);
    return rules.text(rules.textUntil({ ...afterTag, '<think>': thought }, true));
  }
  const replies = Object.entries(afterTag).map(([tag, rest]) => `${literal(tag)} ${rest}`);
  return rules.text([...replies, ...(protocol === 'native' && json ? [json] : [])].join(' | '));
}

/** What follows the first `<tool>`. */
function xmlCalls(rules: Rules, tools: readonly ToolSpec[]): string {
  const text = rules.textUntil({ '</tool_input>': '""' }, false);
  const calls = tools.map(({ name, input }) => {
    const body = input ? `${rules.object(Shape.of(input), 0)} "</tool_input>"` : text;
    return `${literal(`${name}</tool>`)} ${SPACE} "<tool_input>" ${body}`;
  });
  const call = rules.add(calls.join(' | '));
  // What the reader discards may follow a call. Kept from writing that, a model would make another call in its place.
  return rules.add(`${call} (${SPACE} "<tool>" ${call})* ${SPACE} ("<observation>" | "<final_answer>")?`);
}

/** What follows the first `<tool_call>`: one call, or a list of any number. */
function jsonCalls(rules: Rules, tools: readonly ToolSpec[]): string {
  const calls = tools.map((tool) => {
    const input = rules.object(Shape.of(tool.input ?? parametersOf(tool)), 0);
    return `${literal(`${writeJson(tool.name)},`)} gap ${literal('"arguments":')} gap ${input}`;
  });
  const call = rules.add(`"{" gap ${literal('"name":')} gap (${calls.join(' | ')}) gap "}"`);
  const tag = rules.add(
    `${SPACE} (${call} | "[" gap (${call} ("," gap ${call})*)? gap "]") ${SPACE} "</tool_call>"`,
  );
  return rules.add(`${tag} (${SPACE} "<tool_call>" ${tag})* ${SPACE}`);
}
