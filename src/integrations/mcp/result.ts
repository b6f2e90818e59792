/** The result of an MCP call as a tool's output. */
import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import { writeJson } from '../../definitions/json.ts';
import { count } from '../../definitions/text.ts';

/** Throws what the server said if it marks the result as an error. */
export function outputOf({ content = [], structuredContent, isError }: CallToolResult): unknown {
  const text = content.map(textOf).join('\n');
  if (!isError) return structuredContent ?? text;
  throw new Error(text || writeJson(structuredContent) || 'The tool failed, and gave no reason.');
}

/** An observation is text, so bytes are only mentioned: as base64 they would fill the model's context. */
function textOf(block: ContentBlock): string {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'image':
    case 'audio':
      return notShown(block.type, block.mimeType, block.data);
    case 'resource_link':
      return `[link to ${block.name}: ${block.uri}] ${block.description ?? ''}`.trim();
    case 'resource': {
      const { resource } = block;
      if ('text' in resource) return `[resource ${resource.uri}]\n${resource.text}`;
      return notShown(`resource ${resource.uri}`, resource.mimeType, resource.blob);
    }
  }
}

function notShown(what: string, mimeType: string | undefined, base64: string): string {
  const size = count(Buffer.byteLength(base64, 'base64'), 'byte');
  return `[${[what, mimeType, size].filter(Boolean).join(', ')}: not shown]`;
}
