/** The built-in prompt of the XML protocol. The app offers it as the start of an agent's own. */

export const HOW_TO_ANSWER = 'When you have the answer, write:\n<final_answer>your answer</final_answer>';

export const xmlCall = (tool: string, input: string): string =>
  `<tool>${tool}</tool><tool_input>${input}</tool_input>`;

export const explainXml = (describedTools: string): string =>
  [
    'You have these tools:',
    describedTools,
    `To use a tool, write:\n${xmlCall('name', 'input')}\nThen stop. Its result comes back to you as an observation.`,
    HOW_TO_ANSWER,
  ].join('\n\n');
