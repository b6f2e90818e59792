/** The files that `ensayo init` writes. */
import { stringify } from 'yaml';
import type { ModelSettings } from '../definitions/model.ts';

export const SCHEMA_FILE = 'ensayo.schema.json';
export const TOOLS_FILE = 'ensayo-tools.mjs';

export const SCRIPTED_MODEL: ModelSettings = {
  provider: 'scripted',
  replies: [
    {
      when: 'Tell Ana',
      replies: [
        '<tool>send_message</tool><tool_input>{"to": "Ana", "text": "The meeting is at ten."}</tool_input>',
        '<final_answer>I told Ana.</final_answer>',
      ],
    },
    {
      when: '17 times 23',
      replies: [
        '<tool>calculator</tool><tool_input>17 * 23</tool_input>',
        '<final_answer>It is 391.</final_answer>',
      ],
    },
    '<final_answer>I am a scripted model, and know only the replies in the project file.</final_answer>',
  ],
};

export const TOOLS_MODULE = `import { appendFile } from 'node:fs/promises';

/** Stands for something that cannot be undone. In live use it adds a line to outbox.txt. */
export async function sendMessage({ to, text }) {
  await appendFile(new URL('outbox.txt', import.meta.url), \`To \${to}: \${text}\\n\`);
  return { status: 'sent' };
}
`;

export const projectText = (model: ModelSettings): string => `# yaml-language-server: $schema=${SCHEMA_FILE}
format: 1

${stringify({ models: { main: model } }, { lineWidth: 0 })}
tools:
  send_message:
    type: module
    path: ./${TOOLS_FILE}
    export: sendMessage
    description: Send a message to a colleague.
    input:
      type: object
      properties:
        to: { type: string }
        text: { type: string }
      required: [to, text]
    # This answers in every rehearsal, and never in live use.
    simulation: { type: fixed, json: { status: sent } }

agents:
  assistant:
    model: main
    instructions: You help in a small office. Use the calculator for sums.
    tools: [send_message, calculator]
    # Worked examples help a small model a great deal. A large one needs none.
    examples:
      - say: What is 12 times 4?
        calls: [{ tool: calculator, input: 12 * 4, output: 48 }]
        answer: It is 48.
      - say: Tell Luis that the van is here.
        calls: [{ tool: send_message, input: { to: Luis, text: The van is here. }, output: { status: sent } }]
        answer: I told Luis.

evaluations:
  basics:
    agent: assistant
    strict: true # refuse to start if a real tool that may write is offered
    scenarios:
      - name: a message
        steps:
          - say: Tell Ana that the meeting is at ten.
            expect:
              - { called: send_message, with: { to: Ana }, times: 1 }
      - name: a sum
        steps:
          - say: What is 17 times 23?
            expect:
              - { contains: "391" }
              - { notCalled: send_message }
`;
