/** The built-in prompt of the XML protocol. The app offers it as the start of an agent's own. */

export const HOW_TO_ANSWER = 'When you have the answer, write:\n<final_answer>your answer</final_answer>';

export const xmlCall = (tool: string, input: string): string =>
  `<tool>${tool}</tool><tool_input>${input}</tool_input>`;

/** Asked to say this first, a small model calls fewer tools that have nothing to do with the request. */
export const verdict = (isUseful: 'yes' | 'no'): string => `<think>Useful: ${isUseful}</think>`;

export const explainXml = (describedTools: string): string =>
  [
    'Meet the request with one or more calls to these tools, or say that none of them can do it.',
    '',
    describedTools,
    '',
    'Your reply has two steps.',
    `Step 1: write ${verdict('yes')} if a tool helps with the request, or ${verdict('no')} if all are unrelated.`,
    'Step 2: after yes, write one line for each call, with both tags, and stop:',
    xmlCall('first_tool', '{"argument": "value"}'),
    xmlCall('second_tool', '{"argument": "value"}'),
    'Each result comes back as an observation. After no, or once you have the results, write <final_answer>your answer</final_answer>.',
    '',
    'Begin with "<think>Useful:".',
  ].join('\n');
