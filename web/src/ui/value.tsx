/** Text from a user, a model or a tool, shown as text. */

import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Json } from '../../../src/definitions/json.ts';
import { writeJson } from '../../../src/definitions/json.ts';
import { t } from '../words/t.ts';
import { Button } from './button.tsx';

const SHOWN_CHARS = 600;
const ONE_LINE_CHARS = 90;

function written(value: Json): string {
  if (typeof value === 'string') return value;
  const compact = writeJson(value);
  return compact.length <= ONE_LINE_CHARS ? compact : writeJson(value, 2);
}

export function Value({ of: value, whole = false }: { of: Json; whole?: boolean }): ReactNode {
  const [isWhole, setWhole] = useState(whole);
  const text = written(value);
  const isCut = !isWhole && text.length > SHOWN_CHARS;
  return (
    <div>
      <pre className="wrap-anywhere whitespace-pre-wrap rounded-md bg-sunken px-2 py-1 text-ink text-xs leading-5">
        {isCut ? `${text.slice(0, SHOWN_CHARS)}…` : text}
      </pre>
      {isCut && (
        <Button look="quiet" small onClick={() => setWhole(true)}>
          {t('Show all')}
        </Button>
      )}
    </div>
  );
}

export function Copyable({ label, text }: { label: string; text: string }): ReactNode {
  const [isCopied, setCopied] = useState(false);
  return (
    <div className="flex gap-2">
      <input
        readOnly
        aria-label={label}
        className="control font-mono text-xs"
        value={text}
        onFocus={(event) => event.target.select()}
      />
      {/* Over plain HTTP, a browser gives a page no clipboard. */}
      {navigator.clipboard && (
        <Button
          icon={isCopied ? Check : Copy}
          onClick={() => navigator.clipboard.writeText(text).then(() => setCopied(true))}
        >
          {isCopied ? t('Copied') : t('Copy')}
        </Button>
      )}
    </div>
  );
}
