import type { ReactNode } from 'react';
import ReactMarkdown, { type Components } from 'react-markdown';
import gfm from 'remark-gfm';
import { t } from '../words/t.ts';
import { literalMarks } from './literal-marks.ts';

/** Parsing more would freeze the page. */
const LONGEST = 50_000;

const components: Components = {
  // Loading an image would tell its host whatever the model put in the address.
  img: ({ alt }) => <span className="text-muted">{t('[image not loaded: {{name}}]', { name: alt })}</span>,
  a: ({ href, children }) => (
    <a href={href || undefined} title={href} target="_blank" rel="noreferrer noopener">
      {children}
    </a>
  ),
};

/** A model's Markdown. HTML in it stays text. */
export function Markdown({ text }: { text: string }): ReactNode {
  if (text.length > LONGEST) return <p className="whitespace-pre-wrap">{text}</p>;
  return (
    <div className="markdown">
      <ReactMarkdown remarkPlugins={[[gfm, { singleTilde: false }], literalMarks]} components={components}>
        {text}
      </ReactMarkdown>
    </div>
  );
}
