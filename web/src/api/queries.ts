/** Reading and changing what the server has. A read suspends, and its failure goes to the nearest `Boundary`. */
import {
  QueryClient,
  type UseMutationResult,
  useMutation,
  useSuspenseInfiniteQuery,
  useSuspenseQuery,
} from '@tanstack/react-query';
import { useState } from 'react';
import type { Problem } from './problem.ts';
import { request, type Sending } from './request.ts';
import type { Page } from './types.ts';

const LONGEST_PAGE = 500;

export const queries = new QueryClient({
  defaultOptions: {
    // The server may be on this very machine, so being offline proves nothing.
    queries: { retry: false, networkMode: 'always', gcTime: 30_000 },
    mutations: { networkMode: 'always' },
  },
});

// What could not be read again, such as a tool that has been deleted, is not kept for the next screen to open on.
queries.getQueryCache().subscribe(({ type, query }) => {
  const isOutOfDate = query.state.error !== null && query.state.data !== undefined;
  if (type === 'observerRemoved' && isOutOfDate && query.getObserversCount() === 0)
    queries.getQueryCache().remove(query);
});

/** In how many milliseconds to read again, if at all. */
type Poll<Data> = (data: Data) => number | false;

const withQuery = (address: string, query: string): string =>
  address + (address.includes('?') ? '&' : '?') + query;

const pageAt = <Item>(address: string, limit: number, cursor: string | null): Promise<Page<Item>> =>
  request(
    'GET',
    withQuery(address, `limit=${limit}${cursor ? `&cursor=${encodeURIComponent(cursor)}` : ''}`),
  );

export function useRead<Data>(address: string, poll?: Poll<Data>): Data {
  return useSuspenseQuery({
    queryKey: [address],
    queryFn: () => request<Data>('GET', address),
    refetchInterval: ({ state }) => state.data !== undefined && (poll?.(state.data) ?? false),
  }).data;
}

/** Null without an address, and with `mayBeMissing` when there is no such thing. */
export function useOptional<Data>(address: string | undefined, { mayBeMissing = false } = {}): Data | null {
  const ifMissing = (problem: Problem): Promise<null> =>
    mayBeMissing && problem.status === 404 ? Promise.resolve(null) : Promise.reject(problem);
  return useSuspenseQuery({
    queryKey: [address, 'optional'],
    queryFn: () => (address ? request<Data>('GET', address).catch(ifMissing) : null),
  }).data;
}

/** Every page of a list. */
export function useAll<Item>(address: string): Item[] {
  async function queryFn(): Promise<Item[]> {
    const pages = [await pageAt<Item>(address, LONGEST_PAGE, null)];
    for (let next = pages[0]?.next; next; next = pages.at(-1)?.next)
      pages.push(await pageAt<Item>(address, LONGEST_PAGE, next));
    return pages.flatMap(({ items }) => items);
  }
  return useSuspenseQuery({ queryKey: [address, 'all'], queryFn }).data;
}

export interface Pages<Item> {
  items: Item[];
  isLoadingMore: boolean;
  /** Undefined at the end of the list. */
  more: (() => void) | undefined;
}

export function usePages<Item>(
  address: string,
  { limit = 50, poll }: { limit?: number; poll?: Poll<Item[]> } = {},
): Pages<Item> {
  const itemsIn = (data?: { pages: Page<Item>[] }): Item[] => data?.pages.flatMap(({ items }) => items) ?? [];
  const query = useSuspenseInfiniteQuery({
    queryKey: [address, 'pages', limit],
    initialPageParam: null as string | null,
    queryFn: ({ pageParam }) => pageAt<Item>(address, limit, pageParam),
    getNextPageParam: ({ next }) => next,
    refetchInterval: ({ state }) => poll?.(itemsIn(state.data)) ?? false,
  });
  const more = query.hasNextPage ? () => query.fetchNextPage({ cancelRefetch: false }) : undefined;
  return { items: itemsIn(query.data), isLoadingMore: query.isFetchingNextPage, more };
}

/** Reads again what is on the screen, and forgets the rest, so that no page opens on something out of date. */
export function refresh(): Promise<void> {
  queries.removeQueries({ type: 'inactive', predicate: ({ state }) => state.fetchStatus === 'idle' });
  return queries.invalidateQueries();
}

/** A request that may change something. It resolves once the screen shows the change. */
export async function change<Answer>(method: string, address: string, sending?: Sending): Promise<Answer> {
  const answer = await request<Answer>(method, address, sending);
  await refresh();
  return answer;
}

export type Task<Result, Given = void> = UseMutationResult<Result, Problem, Given>;

/** Work that is asked for again while it is under way is done once: a second press may come before the screen changes. */
export function useTask<Result, Given = void>(work: (given: Given) => Promise<Result>): Task<Result, Given> {
  const [underWay] = useState(() => new Map<Given, Promise<Result>>());
  return useMutation({
    mutationFn(given) {
      const result = underWay.get(given) ?? work(given).finally(() => underWay.delete(given));
      underWay.set(given, result);
      return result;
    },
  });
}
