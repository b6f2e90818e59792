import { Template } from '@huggingface/jinja';
import { expect, test } from 'vitest';
import { CHAT_ML, chatTemplate } from './chat-template.ts';

const of = (source, saysWhenToCall = false) =>
  chatTemplate((variables) => new Template(source).render(variables), saysWhenToCall);

const TOOLS = [
  { name: 'pack', description: "It's for boxes.", input: { properties: { gift: { default: false } } } },
];
const CONVERSATION = [
  { role: 'system', content: 'Be brief.' },
  { role: 'user', content: 'Pack two.' },
  {
    role: 'assistant',
    content: '',
    calls: ['a', 'b'].map((id) => ({ id, tool: 'pack', input: '{"gift":true}' })),
  },
  { role: 'tool', content: 'One.', callId: 'a' },
  { role: 'tool', content: 'Two.', callId: 'b' },
];
const CALL = '{"name": "pack", "arguments": {"gift": true}}';
const EACH_TURN = '{% for m in messages %}[{{ m.role }}]{{ m.content }}{% endfor %}';

test('a template that knows tools gets them, with calls and results, and nothing is added', () => {
  const template = of(
    '{% for t in tools or [] %}HAS {{ t.function.name }};{% endfor %}{% for m in messages %}[{{ m.role }}]{{ m.content }}' +
      '{% for c in m.tool_calls or [] %}DO {{ c.function.name }} {{ c.function.arguments | tojson }};{% endfor %}{% endfor %}',
  );
  expect(template.write(CONVERSATION, TOOLS)).toBe(
    'HAS pack;[system]Be brief.[user]Pack two.[assistant]DO pack {"gift": true};DO pack {"gift": true};[tool]One.[tool]Two.',
  );
  expect(template.usesToolCallTags).toBe(false);
});

test('a template that prints tools as Python does, and drops calls, still shows both', () => {
  const source = `{% for t in tools or [] %}{{ t | string }} Write <tool_call>{"name": …}{% endfor %}${EACH_TURN}`;
  const prompt = of(source, true).write(CONVERSATION, TOOLS);
  expect(prompt).toContain(`'description': "It's for boxes.", `);
  expect(prompt).toContain("{'gift': {'default': False}}");
  expect(prompt).toContain('[system]Be brief.\n\nWhen a tool is made for the request');
  expect(prompt).toContain(
    `<tool_call>\n${CALL}\n</tool_call>\n<tool_call>\n${CALL}\n</tool_call>[tool]One.`,
  );
  expect(of(source).usesToolCallTags).toBe(true);
});

test('a template with no place for tools gets them in the system message, and results from the user', () => {
  const prompt = of(CHAT_ML).write(CONVERSATION, TOOLS);
  expect(prompt).toMatch(/^<\|im_start\|>system\nBe brief\..*<tools>\[\{"type": "function".*"pack"/s);
  expect(prompt).toContain(`<|im_start|>assistant\n<tool_call>[${CALL}, ${CALL}]</tool_call><|im_end|>`);
  expect(prompt).toMatch(
    /user\nThe function pack returned: "One\."\n\n.*"Two\."\n\nIf that is all[^<]*<\|im_end\|>\n<\|im_start\|>assistant\n$/,
  );
});

test('a template that refuses a system message gets it with the first user message', () => {
  const source = `{% if messages[0].role == 'system' %}{{ raise_exception('No.') }}{% endif %}${EACH_TURN}`;
  expect(of(source).write(CONVERSATION.slice(0, 2), [])).toBe('[user]Be brief.\n\nPack two.');
});

test('a long number reaches a template digit for digit', () => {
  const template = of(
    '{{ tools | tojson }}{% for m in messages %}{% for c in m.tool_calls or [] %}{{ c.function.name }} ' +
      '{{ c.function.arguments | tojson }} {{ c.function.arguments.id }}{% endfor %}{% endfor %}',
  );
  const input = '{"id": 1234567890123456789, "euros": 0.12345678901234567890123}';
  const prompt = template.write(
    [{ role: 'assistant', content: '', calls: [{ id: 'a', tool: 'pack', input }] }],
    [{ ...TOOLS[0], input: { properties: { id: { maximum: 2n ** 63n - 1n } } } }],
  );
  expect(prompt).toContain('"maximum": 9223372036854775807}');
  expect(prompt).toContain(`pack ${input} 1234567890123456789`);
});
