/** The built-in prompt of the XML protocol. The app offers it as the start of an agent's own. */

export const HOW_TO_ANSWER = 'When you have the answer, write:\n<final_answer>your answer</final_answer>';

export const xmlCall = (tool: string, input: string): string =>
  `<tool>${tool}</tool><tool_input>${input}</tool_input>`;

/** The form of a call comes after the tools: a small model forgets one that it read before them. */
export const explainXml = (describedTools: string): string =>
  [
    'Meet the request with one or more calls to these tools, or say that none of them can do it.',
    '',
    describedTools,
    '',
    'Write your calls in exactly this form, with no other text:',
    xmlCall('first_tool', '{"argument_1": "value", "argument_2": "value"}'),
    xmlCall('second_tool', '{"argument_1": "value"}'),
    '... (a line for each call that is needed, each with both tags)',
    '',
    'Each result comes back as an observation. When you have the answer, or no tool fits, write:',
    '<final_answer>your answer</final_answer>',
  ].join('\n');
