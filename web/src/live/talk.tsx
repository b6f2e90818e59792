/** A live conversation with one agent: in the chat, and in an agent's playground. */
import { BookmarkPlus, MessagesSquare, SendHorizontal, Square, SquarePen, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { useMay } from '../api/me.ts';
import { refresh, useOptional } from '../api/queries.ts';
import { path, request } from '../api/request.ts';
import { Button } from '../ui/button.tsx';
import { Card } from '../ui/card.tsx';
import { ConfirmButton, DialogButton } from '../ui/dialog.tsx';
import { Failure, ScriptedNotice } from '../ui/notice.tsx';
import { Empty } from '../ui/states.tsx';
import { t } from '../words/t.ts';
import { LiveStepView } from './live-step.tsx';
import { SaveScenario } from './save-scenario.tsx';
import { isUnderWay, type Talking, useTalk } from './use-talk.ts';

/** Within this of the end, the view follows what is added. */
const FOLLOW_PX = 120;

/** `agent` is whom a new conversation is with. */
export default function Talk({
  agent,
  showsThoughts,
}: {
  agent: string | undefined;
  showsThoughts?: boolean;
}): ReactNode {
  const talk = useTalk(agent);
  const { steps, asides } = talk;
  const log = useRef<HTMLDivElement>(null);
  const isFollowing = useRef(true);
  const maySee = useMay('see');
  const settings = useOptional<{ verbose?: boolean }>(
    maySee && agent && !showsThoughts ? path`/agents/${agent}` : undefined,
    { mayBeMissing: true },
  );
  useEffect(() => {
    if (isFollowing.current) log.current?.scrollTo({ top: log.current.scrollHeight });
  });
  return (
    <Card
      flush
      title={talk.agent ?? t('Chat')}
      actions={talk.id && !talk.isStreaming && <Actions talk={talk} id={talk.id} />}
    >
      <div
        ref={log}
        role="log"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
        tabIndex={0}
        aria-label={t('Conversation')}
        onScroll={({ currentTarget: box }) => {
          isFollowing.current = box.scrollHeight - box.scrollTop - box.clientHeight < FOLLOW_PX;
        }}
        className="relative h-[max(18rem,calc(100dvh-25rem))] space-y-5 overflow-y-auto p-4"
      >
        {steps.length === 0 && !talk.id && (
          <Empty
            icon={MessagesSquare}
            title={t('Say something to begin')}
            text={t('Whatever the agent does here really happens.')}
          />
        )}
        {steps.some(({ scripted }) => scripted) && <ScriptedNotice />}
        {[...steps.entries()].map(([index, step]) => (
          <LiveStepView
            key={index}
            step={step}
            asides={showsThoughts || settings?.verbose ? asides[step.id] : undefined}
          />
        ))}
      </div>
      <Composer talk={talk} />
    </Card>
  );
}

function Actions({ talk, id }: { talk: Talking; id: string }): ReactNode {
  async function remove(): Promise<void> {
    await request('DELETE', path`/conversations/${id}`);
    talk.startAnew();
    await refresh();
  }
  return (
    <>
      {useMay('build') && (
        <DialogButton small icon={BookmarkPlus} label={t('Save as scenario')}>
          {() => <SaveScenario conversationId={id} agent={talk.agent ?? ''} />}
        </DialogButton>
      )}
      <Button small icon={SquarePen} onClick={talk.startAnew}>
        {t('New conversation')}
      </Button>
      <ConfirmButton
        small
        icon={Trash2}
        label={t('Delete the conversation')}
        question={t('Delete this conversation? This cannot be undone.')}
        work={remove}
      />
    </>
  );
}

function Composer({ talk }: { talk: Talking }): ReactNode {
  const [text, setText] = useState('');
  const isReady = talk.agent !== undefined && !talk.isStreaming && !talk.steps.some(isUnderWay);

  function send(): void {
    if (isReady && text.trim()) talk.send(text, () => setText((typed) => (typed === text ? '' : typed)));
  }

  return (
    <div className="space-y-2 border-t p-3">
      <Failure of={talk.error} />
      <div className="flex items-end gap-2">
        <textarea
          className="control resize-none"
          rows={Math.min(text.split('\n').length, 6)}
          aria-label={t('Message')}
          placeholder={t('Message')}
          value={text}
          onChange={({ target }) => setText(target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
            event.preventDefault();
            send();
          }}
        />
        {talk.isStreaming ? (
          <Button icon={Square} onClick={talk.stop}>
            {t('Stop')}
          </Button>
        ) : (
          <Button look="live" icon={SendHorizontal} disabled={!isReady} onClick={send}>
            {t('Send')}
          </Button>
        )}
      </div>
    </div>
  );
}
