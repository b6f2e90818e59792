/** One live conversation: its stored steps, and the one that is streaming. The address names it. */
import { queryOptions, useQuery } from '@tanstack/react-query';
import { startTransition, useRef, useState } from 'react';
import type { StepEvent } from '../../../src/definitions/records.ts';
import { type ProblemDetails, problemIn, unreachable } from '../api/problem.ts';
import { queries, refresh } from '../api/queries.ts';
import { events, path, request } from '../api/request.ts';
import type { Call, Conversation, LiveStep } from '../api/types.ts';
import { useInAddress } from '../ui/address.ts';

type Event =
  | StepEvent
  | { type: 'start'; id: string }
  | { type: 'result'; result: LiveStep }
  | { type: 'error'; problem: ProblemDetails };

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
  isStreaming: boolean;
  /** A step is streaming, here or in the conversation that was open before. */
  isBusy: boolean;
  error: Error | null;
  /** `onTaken` is told once the server has the message. */
  send(input: string, onTaken: () => void): Promise<void>;
  stop(): void;
  startAnew(): void;
}

export const isUnderWay = ({ status }: LiveStep): boolean =>
  ['queued', 'running', 'awaiting_approval'].includes(status);

function withEvent(step: LiveStep, event: Event): LiveStep {
  if (event.type === 'text') return { ...step, output: step.output + event.text };
  if (event.type === 'retract') return { ...step, output: '' };
  if (event.type === 'result') return event.result;
  if (!('call' in event)) return step;
  const index = step.toolsUsed.findIndex(({ id }) => id === event.call.id);
  const call: Call = event.call;
  return { ...step, toolsUsed: index === -1 ? [...step.toolsUsed, call] : step.toolsUsed.with(index, call) };
}

const reading = (id: string) =>
  queryOptions({
    queryKey: ['conversation', id],
    queryFn: () => request<Conversation & { steps: LiveStep[] }>('GET', path`/conversations/${id}`),
  });

export function useTalk(agent: string | undefined): Talking {
  const [id, setId] = useInAddress('conversation');
  const [streaming, setStreaming] = useState<{ conversationId: string | undefined; step: LiveStep }>();
  const [asides, setAsides] = useState<Talking['asides']>({});
  const [failure, setFailure] = useState<Error | null>(null);
  const stopper = useRef<AbortController>(undefined);
  const stored = useQuery({
    ...reading(id ?? ''),
    enabled: id !== undefined,
    refetchInterval: ({ state }) => !streaming && !!state.data?.steps.some(isUnderWay) && 1500,
  });

  async function stream(step: LiveStep, onTaken: () => void, signal: AbortSignal): Promise<void> {
    const conversationId =
      id ?? (await request<Conversation>('POST', '/conversations', { body: { agent } })).id;
    const body = { input: step.input, stream: true };
    for await (const event of events<Event>('POST', path`/conversations/${conversationId}/messages`, {
      body,
      signal,
    })) {
      if (event.type === 'error') throw problemIn(event.problem);
      step = event.type === 'start' ? { ...step, id: event.id } : withEvent(step, event);
      setStreaming({ conversationId, step });
      if (event.type === 'start') {
        setId(conversationId);
        onTaken();
      }
      if (event.type === 'thought' || event.type === 'unreadable') {
        const aside = {
          type: event.type,
          text: 'text' in event ? event.text : event.reason,
          callsBefore: step.toolsUsed.length,
        };
        const stepId = step.id;
        setAsides((all) => ({ ...all, [stepId]: [...(all[stepId] ?? []), aside] }));
      }
    }
  }

  async function send(input: string, onTaken: () => void): Promise<void> {
    stopper.current = new AbortController();
    const { signal } = stopper.current;
    const step: LiveStep = { id: '', status: 'running', input, output: '', toolsUsed: [], createdAt: '' };
    setFailure(null);
    setStreaming({ conversationId: id, step });
    await stream(step, onTaken, signal).catch((error: Error) => {
      if (!signal.aborted) setFailure(error instanceof TypeError ? unreachable() : error);
    });
    // The streamed step stays until the stored one, and the address that names it, can take its place.
    await refresh();
    const shown = new URLSearchParams(location.search).get('conversation');
    if (shown) await queries.prefetchQuery({ ...reading(shown), staleTime: 1000 });
    startTransition(() => setStreaming(undefined));
  }

  // A new conversation has no address until its first event. Once it has had one, it is shown only there.
  const named = useRef<string>(undefined);
  if (id !== undefined && id === streaming?.conversationId) named.current = id;
  const isUnnamed =
    id === undefined && (named.current === undefined || named.current !== streaming?.conversationId);
  const current = streaming && (isUnnamed || id === streaming.conversationId) ? [streaming.step] : [];
  const earlier = stored.data?.steps.filter((step) => step.id !== current[0]?.id) ?? [];
  return {
    id,
    agent: id ? stored.data?.agent : agent,
    steps: [...earlier, ...current],
    asides,
    isStreaming: current.length > 0,
    isBusy: streaming !== undefined,
    error: failure ?? stored.error,
    send,
    stop: () => stopper.current?.abort(),
    startAnew: () => setId(undefined),
  };
}
