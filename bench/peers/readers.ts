import { XMLAgentOutputParser } from '@langchain/classic/agents/xml/output_parser';
import { Ajv } from 'ajv';
import { parseJson } from '../../src/definitions/json.ts';
import { REPLY_TOOLS } from '../../test/reply-tools.ts';
import type { Reading, Reply } from '../quality/readers.ts';

const ajv = new Ajv();

/** To be fair to a reader that leaves it to others, a call is checked against its tool, and is asked for again if it fails. */
function checked(tool: string, text: string): Reading {
  if (!Object.hasOwn(REPLY_TOOLS, tool)) return { retry: true };
  const schema = REPLY_TOOLS[tool];
  const input = schema ? parseJson(text || '{}') : text;
  return !schema || ajv.validate(schema, input) ? { calls: [{ tool, input }] } : { retry: true };
}

/** It reads a reply as far as its own stop sequences would have let the model write. */
async function langchain({ reply }: Reply): Promise<Reading> {
  const [written = ''] = reply.split(/<\/tool_input>|<\/final_answer>/);
  const read = await new XMLAgentOutputParser().parse(written).catch(() => undefined);
  if (!read) return { retry: true };
  return 'tool' in read
    ? checked(read.tool.trim(), String(read.toolInput).trim())
    : { final: read.returnValues.output.trim() };
}

export const PEER_READERS = { LangChain: langchain };
