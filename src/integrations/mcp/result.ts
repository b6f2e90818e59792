/** The result of an MCP call as a tool's output. */

import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import { failure } from '../../definitions/failures.ts';
import {
  asText,
  isObject,
  isSameJson,
  type Json,
  type JsonObject,
  parseJson,
  writeJson,
} from '../../definitions/json.ts';
import { count } from '../../definitions/text.ts';

/** Throws what the server said if it marks the result as an error. */
export function outputOf({ content = [], structuredContent, isError }: CallToolResult): Json {
  const data = (structuredContent ?? undefined) as Json | undefined;
  const repeatsData = data === undefined ? undefined : repeatTest(data);
  const text = content
    .map(textOf)
    .filter((block) => !repeatsData?.(block))
    .join('\n');
  if (isError) {
    const complaint = [text, data !== undefined && asText(data)].filter(Boolean).join('\n');
    throw complaint ? new Error(complaint) : failure('mcp.failedSilently');
  }
  if (data === undefined) return text;
  return text.trim() === '' ? data : withText(data, text);
}

/** Tells whether a block only repeats `data`. Servers repeat the whole, a field, or each item of a list. */
function repeatTest(data: Json): (block: string) => boolean {
  const fields = isObject(data) ? Object.values(data) : [data];
  const parts = new Set(
    [...fields, ...fields.flatMap((field) => (Array.isArray(field) ? field : []))].map(asText),
  );
  return (block) => {
    const json = parseJson(block);
    return parts.has(block) || (json !== undefined && (isSameJson(json, data) || parts.has(writeJson(json))));
  };
}

/** The fields keep their places, so that a flow or a program finds them whether or not there is text. */
function withText(data: Json, text: string): JsonObject {
  const fields = isObject(data) ? data : { result: data };
  let key = 'text';
  while (Object.hasOwn(fields, key)) key = `_${key}`;
  return { [key]: text, ...fields };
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
