/** What an attempt's models were sent, and what they wrote. It is fetched when it is first opened. */

import type { ReactNode } from 'react';
import { writeJson } from '../../../src/definitions/json.ts';
import type { SavedCall } from '../../../src/definitions/message-change.ts';
import {
  type Asker,
  type Exchange,
  requestAt,
  type Transcript,
} from '../../../src/definitions/transcript.ts';
import type { Address } from '../api/address.ts';
import { useOptional } from '../api/queries.ts';
import { Part } from '../steps/tools-used.tsx';
import { Badge } from '../ui/badge.tsx';
import { Folded } from '../ui/folded.tsx';
import { Notice } from '../ui/notice.tsx';
import { Value } from '../ui/value.tsx';
import { fromServer, t } from '../words/t.ts';

interface At {
  transcript: Transcript;
  index: number;
}

function askerName({ role, tool: name }: Asker): string {
  if (role === 'judge') return t('Judge');
  if (role === 'user') return t('Simulated user');
  if (role === 'simulation') return t('Simulated version of {{name}}', { name });
  return name ? t('Agent {{name}}', { name }) : t('Agent');
}

interface WrittenProps {
  text: string;
  calls: SavedCall[] | undefined;
  whole?: boolean;
}

function Written({ text, calls = [], whole }: WrittenProps): ReactNode {
  return (
    <div className="space-y-1">
      {(text !== '' || calls.length === 0) && <Value whole={whole} of={text || ' '} />}
      {[...calls.entries()].map(([index, { id, tool, input }]) => (
        <Value key={index} whole={whole} of={`${tool}(${input}) [${id}]`} />
      ))}
    </div>
  );
}

/** A message's role is the protocol's own word, in any language. */
function Request({ transcript, index }: At): ReactNode {
  const { tools = [], outputSchema, messages, ...model } = requestAt(transcript, index);
  return (
    <>
      <Part label={t('Model')}>
        <Value of={writeJson(model)} />
      </Part>
      {tools.length > 0 && (
        <Part label={t('Tools')}>
          <Value whole of={tools} />
        </Part>
      )}
      {outputSchema && (
        <Part label={t('Schema')}>
          <Value of={outputSchema} />
        </Part>
      )}
      {[...messages.entries()].map(([position, { role, content, calls, callId }]) => (
        <Part key={position} label={role}>
          {callId && <Badge>{callId}</Badge>}
          <Written whole text={content} calls={calls} />
        </Part>
      ))}
    </>
  );
}

function Reply({ of: { reply, rejection, error } }: { of: Exchange }): ReactNode {
  return (
    <>
      {reply?.thought && !reply.text.includes(reply.thought) && (
        <Part label={t('Thought')}>
          <Value of={reply.thought} />
        </Part>
      )}
      {reply && (
        <Part label={t('Reply')}>
          <Written text={reply.text} calls={reply.calls} />
        </Part>
      )}
      {(rejection || error) && (
        <Part label={rejection ? t('Reason') : t('Error')}>
          <p className="wrap-anywhere pt-0.5 text-bad">{fromServer(rejection?.reason ?? error ?? '')}</p>
        </Part>
      )}
    </>
  );
}

function ExchangeView({ transcript, index }: At): ReactNode {
  const exchange = transcript.exchanges[index] as Exchange;
  const { asker, step, messages, keepChars, reply, rejection, error } = exchange;
  const last = messages.at(-1);
  const opening = keepChars && messages.length === 1 ? '…' : '';
  return (
    <li className="space-y-1.5 rounded-lg border bg-surface p-2.5">
      <div className="flex flex-wrap items-center gap-1.5">
        <span className="wrap-anywhere font-medium">{`${index + 1}. ${askerName(asker)}`}</span>
        {asker.node && <Badge>{t('Node {{name}}', { name: asker.node })}</Badge>}
        {step && <Badge>{t('Step {{number}}', { number: step })}</Badge>}
        {rejection && <Badge tone="bad">{t('Rejected reply')}</Badge>}
        {reply?.cutOff && <Badge tone="unsure">{t('Cut off')}</Badge>}
        {error && <Badge tone="unsure">{t('No reply')}</Badge>}
      </div>
      <Folded title={t('Whole request')}>
        <Request transcript={transcript} index={index} />
      </Folded>
      {last && (
        <Part label={t('Last sent')}>
          <Written text={opening + last.content} calls={last.calls} />
        </Part>
      )}
      <Reply of={exchange} />
    </li>
  );
}

export type TranscriptAddress = Address<'/runs/{id}/attempts/{position}/transcript'>;

/** With `only`, it shows that one exchange, with its whole request. */
export function TranscriptView({ address, only }: { address: TranscriptAddress; only?: number }): ReactNode {
  const transcript = useOptional(address, { mayBeMissing: true });
  if (!transcript)
    return (
      <Notice>
        {t('This attempt has no transcript. It was interrupted, or stored by a release that kept none.')}
      </Notice>
    );
  if (transcript.exchanges.length === 0)
    return <Notice>{t('Ensayo asked no model in this attempt.')}</Notice>;
  if (only !== undefined)
    return (
      <>
        <Request transcript={transcript} index={only} />
        <Reply of={{ ...(transcript.exchanges[only] as Exchange), rejection: undefined }} />
      </>
    );
  return (
    <ol className="space-y-1.5">
      {[...transcript.exchanges.keys()].map((index) => (
        <ExchangeView key={index} transcript={transcript} index={index} />
      ))}
    </ol>
  );
}
