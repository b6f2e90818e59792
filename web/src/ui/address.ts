import { useSearchParams } from 'react-router';

/** A part of the screen's state that stands in its address, as `?name=value`. */
export function useInAddress(name: string): [string | undefined, (value: string | undefined) => void] {
  const [query, setQuery] = useSearchParams();
  function set(value: string | undefined): void {
    const next = new URLSearchParams(location.search);
    if (value === undefined) next.delete(name);
    else next.set(name, value);
    setQuery(next, { replace: true });
  }
  return [query.get(name) ?? undefined, set];
}
