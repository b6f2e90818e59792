/** The attempts that a report holds, each with its transcript. */
import type { ReactNode } from 'react';
import type { AttemptView, PlacedAttempt } from '../../../src/definitions/api/runs.ts';
import { reason } from '../../../src/definitions/reason.ts';
import type { RunOverview } from '../../../src/definitions/records.ts';
import type { RequestSetup } from '../../../src/definitions/transcript.ts';
import type { Pages } from '../api/queries.ts';
import { AttemptDetails } from '../runs/views/attempt-details.tsx';
import { TranscriptView } from '../runs/views/transcript-view.tsx';
import { Notice } from '../ui/notice.tsx';
import { say } from '../words/t.ts';
import { embedded } from './embedded.ts';

/** The report holds one list of setups for all its transcripts. */
const setups = embedded<RequestSetup>('setup');

/** All the attempts of one run, as a single page. */
export const embeddedAttempts = (kind: string): Pages<PlacedAttempt> => ({
  items: embedded<AttemptView>(kind).map((attempt, position) => ({ ...attempt, position })),
  isLoadingMore: false,
  more: undefined,
});

/** A report is passed around, so nothing that a model wrote becomes a link in it. */
function PlainAnswer({ text }: { text: string }): ReactNode {
  return <p className="wrap-anywhere whitespace-pre-wrap">{text}</p>;
}

export function EmbeddedAttempt({ run, attempt }: { run: RunOverview; attempt: PlacedAttempt }): ReactNode {
  function renderTranscript(shown: AttemptView, exchange?: number): ReactNode {
    const { transcript } = shown;
    // A server keeps no transcript of a retry.
    if (shown !== attempt && !transcript) return null;
    if (attempt.transcriptWithheld) return <Notice>{say(reason('reports.transcriptWithheld'))}</Notice>;
    return <TranscriptView of={transcript && { ...transcript, setups }} exchange={exchange} />;
  }
  return (
    <AttemptDetails
      attempt={attempt}
      isReplay={run.replayed}
      Answer={PlainAnswer}
      renderTranscript={renderTranscript}
    />
  );
}
