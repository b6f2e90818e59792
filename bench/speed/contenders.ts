/** Each contender makes a function that carries out one step of the workload, and gives its answer. */
import { request } from 'node:http';
import { getOrder, QUESTION, TOOL } from './workload.ts';

export type Contender = (baseUrl: string) => Promise<() => Promise<string>>;
type Message = { role: string; content: string };

function bareRequest(url: URL, messages: Message[]): Promise<string> {
  return new Promise((resolve, reject) => {
    const outgoing = request(
      url,
      { method: 'POST', headers: { 'content-type': 'application/json' } },
      (response) => {
        let reply = '';
        let rest = '';
        response.setEncoding('utf8');
        response.on('data', (text: string) => {
          const events = (rest + text).split('\n\n');
          rest = events.pop() ?? '';
          for (const event of events) {
            if (event !== 'data: [DONE]') reply += JSON.parse(event.slice(6)).choices[0]?.delta.content ?? '';
          }
        });
        response.on('end', () => resolve(reply));
      },
    );
    outgoing.on('error', reject).end(JSON.stringify({ model: 'instant', stream: true, messages }));
  });
}

/** The least that works: it checks nothing, and looks at a reply only once it has all of it. */
export const bare: Contender = async (baseUrl) => {
  const url = new URL(`${baseUrl}/chat/completions`);
  const system = `You have these tools: ${JSON.stringify(TOOL)}`;
  return async () => {
    const messages = [
      { role: 'system', content: system },
      { role: 'user', content: QUESTION },
    ];
    for (;;) {
      const reply = await bareRequest(url, messages);
      const input = /<tool_input>(.*)<\/tool_input>/s.exec(reply)?.[1];
      if (input === undefined) return /<final_answer>(.*)<\/final_answer>/s.exec(reply)?.[1] ?? '';
      const observation = `<observation>${JSON.stringify(getOrder(JSON.parse(input)))}</observation>`;
      messages.push({ role: 'assistant', content: reply }, { role: 'user', content: observation });
    }
  };
};

export const ensayo: Contender = async (baseUrl) => {
  const built = new URL('../../dist/index.js', import.meta.url).href;
  const { createAgent, defineTool, openaiCompatible }: typeof import('../../src/index.ts') = await import(
    built
  );
  const model = openaiCompatible({ baseUrl, model: 'instant' });
  const agent = createAgent({ model, tools: [defineTool({ ...TOOL, run: getOrder })] });
  return async () => {
    let answer = '';
    for await (const event of agent.stream(QUESTION)) if (event.type === 'text') answer += event.text;
    return answer;
  };
};
