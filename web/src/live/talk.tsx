/** A live conversation with one agent: in the chat, and in an agent's playground. */

import { BookmarkPlus, MessagesSquare, SendHorizontal, Square, SquarePen, Trash2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { api } from '../api/address.ts';
import { refresh, useMay, useOptional } from '../api/queries.ts';
import { request } from '../api/request.ts';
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

/** A new conversation is begun with `agent`. One that exists keeps its own. */
export default function Talk({
  agent,
  showsThoughts,
}: {
  agent?: string;
  showsThoughts?: boolean;
}): ReactNode {
  const talk = useTalk(agent);
  const { steps, asides } = talk;
  const maySee = useMay('see');
  const settings = useOptional(
    maySee && agent && !showsThoughts ? api('/agents/{name}', { name: agent }) : undefined,
    { mayBeMissing: true },
  );
  return (
    <Card
      flush
      title={talk.agent ?? t('Chat')}
      actions={talk.id && !talk.isWorking && <Actions talk={talk} id={talk.id} />}
    >
      <div className="px-4 pt-3 empty:hidden">
        {steps.some(({ scripted }) => scripted) && <ScriptedNotice />}
      </div>
      <Log key={talk.id}>
        {steps.length === 0 && !talk.id && (
          <Empty
            icon={MessagesSquare}
            title={t('Say something to begin')}
            text={t('Whatever the agent does here really happens.')}
          />
        )}
        {[...steps.entries()].map(([index, step]) => (
          <LiveStepView
            key={index}
            step={step}
            asides={showsThoughts || settings?.verbose ? asides[step.id] : undefined}
          />
        ))}
      </Log>
      <Composer talk={talk} />
    </Card>
  );
}

/** It keeps to its end as it grows, unless the reader has scrolled up. */
function Log({ children }: { children: ReactNode }): ReactNode {
  const content = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const [inner, box] = [content.current as HTMLElement, content.current?.parentElement as HTMLElement];
    let height = 0;
    const observer = new ResizeObserver(() => {
      if (height - box.scrollTop - box.clientHeight < FOLLOW_PX) box.scrollTop = box.scrollHeight;
      height = inner.offsetHeight;
    });
    observer.observe(inner);
    return () => observer.disconnect();
  }, []);
  return (
    <div
      role="log"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls by keyboard
      tabIndex={0}
      aria-label={t('Conversation')}
      className="relative h-[max(18rem,calc(100dvh-26rem))] overflow-y-auto"
    >
      <div ref={content} className="space-y-5 p-4">
        {children}
      </div>
    </div>
  );
}

function Actions({ talk, id }: { talk: Talking; id: string }): ReactNode {
  async function remove(): Promise<void> {
    await request('DELETE', api('/conversations/{id}', { id }));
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
  const isReady = talk.agent !== undefined && !talk.isBusy && !talk.steps.some(isUnderWay);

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
            if (!event.repeat) send();
          }}
        />
        {talk.isWorking ? (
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
