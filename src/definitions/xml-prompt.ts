/** The built-in prompt of the XML protocol. The app offers it as the start of an agent's own. */

export const HOW_TO_ANSWER = 'When you have the answer, write:\n<final_answer>your answer</final_answer>';

export const xmlCall = (tool: string, input: string): string =>
  `<tool>${tool}</tool><tool_input>${input}</tool_input>`;

/**
 * The form of a call comes after the tools, since a small model forgets one that it read before them. It ends in an
 * observation, since without one such a model goes on repeating its calls.
 */
export const explainXml = (describedTools: string): string =>
  [
    'Meet the request with one or more calls to these tools, or with none if they are for something else.',
    '',
    describedTools,
    '',
    'If none of the tools is made for the request, call none, and reply in <final_answer>your answer</final_answer>.',
    'Otherwise write each call once, on its own line, with both tags and with the JSON or text that its tool takes:',
    xmlCall('first_tool', '{"argument": "value"}'),
    xmlCall('second_tool', '{"argument": "value"}'),
    '<observation>the results are given to you here</observation>',
    '<final_answer>your answer</final_answer>',
  ].join('\n');
