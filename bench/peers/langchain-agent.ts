/** LangChain's XML agent, with the prompt that it ships, and each tool's schema in its description. */
import { AgentExecutor, createXmlAgent, XMLAgent } from '@langchain/classic/agents';
import {
  ChatPromptTemplate,
  type HumanMessagePromptTemplate,
  type PromptTemplate,
} from '@langchain/core/prompts';
import { DynamicTool } from '@langchain/core/tools';
import { ChatOpenAI } from '@langchain/openai';
import { isObject, type JsonObject, parseJson } from '../../src/definitions/json.ts';

interface Settings {
  llm: ConstructorParameters<typeof ChatOpenAI>[0];
  tools: readonly { name: string; description: string; input: object }[];
  run(tool: string, input: JsonObject | undefined): string;
  streamRunnable: boolean;
}

export async function xmlAgent({ llm, tools: given, run, streamRunnable }: Settings): Promise<AgentExecutor> {
  const tools = given.map(({ name, description, input }) => {
    async function func(text: string): Promise<string> {
      const parsed = parseJson(text);
      return run(name, isObject(parsed) ? parsed : undefined);
    }
    return new DynamicTool({
      name,
      description: `${description} Its input is a JSON object that fits this schema: ${JSON.stringify(input)}`,
      func,
    });
  });
  const [{ prompt: shipped }] = XMLAgent.createPrompt().promptMessages as [HumanMessagePromptTemplate];
  const prompt = ChatPromptTemplate.fromTemplate(
    `${(shipped as PromptTemplate).template}\n{agent_scratchpad}`,
  );
  const agent = await createXmlAgent({
    llm: new ChatOpenAI({ apiKey: 'none', ...llm }),
    tools,
    prompt,
    streamRunnable,
  });
  return new AgentExecutor({ agent, tools, handleParsingErrors: true });
}
