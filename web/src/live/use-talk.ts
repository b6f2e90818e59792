/** One live conversation: its stored steps, and the one that this page has sent. The address names it. */

import { queryOptions, useQuery } from '@tanstack/react-query';
import { startTransition, useEffect, useRef, useState } from 'react';
import type { ChatEvent, LiveStep } from '../../../src/definitions/api/live.ts';
import { noUsage } from '../../../src/definitions/usage.ts';
import { api } from '../api/address.ts';
import { Problem, problemIn, unreachable } from '../api/problem.ts';
import { change, queries, refresh } from '../api/queries.ts';
import { chatEvents, request } from '../api/request.ts';
import { useInAddress } from '../ui/address.ts';
import { say } from '../words/t.ts';

const POLL_MS = 1500;

/** A thought, or a reply that could not be read. The server keeps neither. */
export interface Aside {
  type: 'thought' | 'unreadable';
  text: string;
  callsBefore: number;
}

export interface Talking {
  id: string | undefined;
  /** Undefined until it has been read. */
  agent: string | undefined;
  steps: LiveStep[];
  asides: Record<string, Aside[]>;
  /** A step of this conversation is at work, wherever it was begun. */
  isWorking: boolean;
  /** A step is streaming, here or in the conversation that was open before. */
  isBusy: boolean;
  error: Error | null;
  /** `onTaken` is told once the server has the message. */
  send(input: string, onTaken: () => void): Promise<void>;
  stop(): Promise<void>;
  startAnew(): void;
}

/** The last step that this page sent, as far as its events went. */
interface Sent {
  conversationId: string | undefined;
  step: LiveStep;
  isStreaming: boolean;
}

export const isWorking = ({ status }: LiveStep): boolean => status === 'queued' || status === 'running';

export const isUnderWay = (step: LiveStep): boolean => isWorking(step) || step.status === 'awaiting_approval';

export const stopStep = (id: string): Promise<LiveStep> => change('POST', api('/steps/{id}/stop', { id }));

const isUnreachable = (error: Error | null | undefined): boolean =>
  error instanceof Problem && error.status === 0;

function withEvent(step: LiveStep, event: ChatEvent): LiveStep {
  if (event.type === 'start') return { ...step, id: event.id };
  if (event.type === 'text') return { ...step, partialOutput: (step.partialOutput ?? '') + event.text };
  if (event.type === 'retract') return { ...step, partialOutput: '' };
  if (event.type === 'result') return event.result;
  if (!('call' in event)) return step;
  const index = step.toolsUsed.findIndex(({ id }) => id === event.call.id);
  const { call } = event;
  return { ...step, toolsUsed: index === -1 ? [...step.toolsUsed, call] : step.toolsUsed.with(index, call) };
}

/** A stream that broke off may have brought more than the server had stored by then. */
function withSent(stored: LiveStep[], { step, isStreaming }: Sent): LiveStep[] {
  const index = stored.findIndex(({ id }) => id === step.id);
  const kept = stored[index];
  if (!kept) return [...stored, step];
  if (isStreaming || (isWorking(step) && isWorking(kept))) return stored.with(index, step);
  if (kept.status !== 'interrupted' || !isWorking(step)) return stored;
  return stored.with(index, { ...kept, partialOutput: step.partialOutput });
}

const reading = (id: string) =>
  queryOptions({
    queryKey: ['conversation', id],
    queryFn: () => request('GET', api('/conversations/{id}', { id })),
  });

/** Calls `onBack` once the server answers again, and the screen shows what it has. */
function useReturnOfServer(isLost: boolean, onBack: (nothing: undefined) => void): void {
  useEffect(() => {
    if (!isLost) return;
    const timer = setInterval(async () => {
      const isBack = await request('GET', api('/conversations', { limit: 1 })).then(
        Boolean,
        (error) => !isUnreachable(error),
      );
      if (isBack) await refresh().then(() => onBack(undefined));
    }, POLL_MS);
    return () => clearInterval(timer);
  }, [isLost, onBack]);
}

export function useTalk(agent: string | undefined): Talking {
  const [id, setId] = useInAddress('conversation');
  const [sent, setSent] = useState<Sent>();
  const [asides, setAsides] = useState<Talking['asides']>({});
  // A failure belongs to one conversation, which is known by its agent until it has an id.
  const [failure, setFailure] = useState<{ place: string | undefined; error: Error }>();
  const place = id ?? agent;
  const stopper = useRef<AbortController>(undefined);

  // A new conversation is shown before its id is in the address. After that, it is shown only under that id.
  const named = useRef<string>(undefined);
  if (id !== undefined && id === sent?.conversationId) named.current = id;
  const isUnnamed =
    id === undefined && (named.current === undefined || named.current !== sent?.conversationId);
  const sentHere = isUnnamed || id === sent?.conversationId ? sent : undefined;

  const stored = useQuery({
    ...reading(id ?? ''),
    enabled: id !== undefined,
    refetchInterval: ({ state }) => !sentHere?.isStreaming && !!state.data?.steps.some(isUnderWay) && POLL_MS,
  });
  const error = failure && failure.place === place ? failure.error : stored.error;
  useReturnOfServer(isUnreachable(error), setFailure);
  const steps = sentHere ? withSent(stored.data?.steps ?? [], sentHere) : (stored.data?.steps ?? []);

  function noteAside(event: ChatEvent, { id: stepId, toolsUsed }: LiveStep): void {
    if (event.type !== 'thought' && event.type !== 'unreadable') return;
    const text = 'text' in event ? say(event.textData, event.text) : say(event.reasonData, event.reason);
    const aside = { type: event.type, text, callsBefore: toolsUsed.length };
    setAsides((all) => ({ ...all, [stepId]: [...(all[stepId] ?? []), aside] }));
  }

  async function send(input: string, onTaken: () => void): Promise<void> {
    stopper.current = new AbortController();
    const { signal } = stopper.current;
    let step: LiveStep = {
      id: '',
      source: 'chat',
      agent: agent ?? '',
      status: 'running',
      input,
      output: '',
      toolsUsed: [],
      usage: noUsage(),
      createdAt: '',
    };
    let conversationId = id;
    setFailure(undefined);
    setSent({ conversationId, step, isStreaming: true });
    try {
      conversationId ??= (await request('POST', '/conversations', { body: { agent } })).id;
      const sending = { body: { input, stream: true }, signal };
      let last: ChatEvent | undefined;
      for await (last of chatEvents(api('/conversations/{id}/messages', { id: conversationId }), sending)) {
        if (last.type === 'error') throw problemIn(last.problem);
        step = withEvent(step, last);
        setSent({ conversationId, step, isStreaming: true });
        noteAside(last, step);
        if (last.type !== 'start') continue;
        if (id === undefined) setId(conversationId);
        onTaken();
        queries.invalidateQueries({ queryKey: ['/conversations'] });
      }
      if (last?.type !== 'result') throw unreachable();
    } catch (thrown) {
      const error = thrown instanceof Problem ? thrown : unreachable();
      if (!signal.aborted) setFailure({ place: step.id ? conversationId : place, error });
    }
    // The streamed step stays until the stored one, and the address that names it, can take its place.
    await refresh();
    if (step.id && conversationId)
      await queries.prefetchQuery({ ...reading(conversationId), staleTime: 1000 });
    startTransition(() => setSent(step.id ? { conversationId, step, isStreaming: false } : undefined));
  }

  async function stop(): Promise<void> {
    // Closing the stream stops a step at once, even one whose id has not come yet. A proxy may not pass that on.
    if (sentHere?.isStreaming) stopper.current?.abort();
    const stepId = steps.find(isWorking)?.id;
    if (stepId) await stopStep(stepId).catch((error: Error) => setFailure({ place, error }));
  }

  return {
    id,
    agent: id ? stored.data?.agent : agent,
    steps,
    asides,
    isWorking: sentHere?.isStreaming || steps.some(isWorking),
    isBusy: sent?.isStreaming === true,
    error,
    send,
    stop,
    startAnew: () => setId(undefined),
  };
}
