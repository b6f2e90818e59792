import type { ReactNode } from 'react';
import type { CallView } from '../../../src/definitions/api/call.ts';
import { asText, parseJson } from '../../../src/definitions/json.ts';
import { Markdown } from '../ui/markdown.tsx';
import { Value } from '../ui/value.tsx';

/** A model's prose is Markdown. JSON is not, nor is a tool's result, which a flow may give as its answer. */
export function Answer({ text, calls }: { text: string; calls: readonly CallView[] }): ReactNode {
  if (/^\s*[[{]/.test(text) && parseJson(text) !== undefined) return <Value of={text} whole />;
  const agents = new Set(calls.map(({ parentId }) => parentId));
  const isResult = calls.some(
    ({ id, output }) => output !== undefined && !agents.has(id) && asText(output) === text,
  );
  return isResult ? <p className="wrap-anywhere whitespace-pre-wrap">{text}</p> : <Markdown text={text} />;
}
