import { useQueryClient, type QueryClient } from '@tanstack/react-query';
import { useEffect } from 'react';
import { SECOND } from '@/lib/platform/duration';
import type { ReadKey } from './read-key';

const EVERYTHING = '*';
const LONGEST_RETRY_MS = 5 * SECOND;

/** Refetches one round at a time, so that a storm of changes never starves a slow read. */
function createRefresher(client: QueryClient) {
  let waiting = new Set<string>();
  let running = false;
  return async (keys: string[]) => {
    for (const key of keys) waiting.add(key);
    if (running) return;
    running = true;
    while (waiting.size > 0) {
      const round = waiting;
      waiting = new Set();
      await client.invalidateQueries({
        predicate: ({ queryKey }) =>
          round.has(EVERYTHING) || (queryKey as ReadKey)[3].some((key) => round.has(key)),
      });
    }
    running = false;
  };
}

function follow(url: string, refresh: (keys: string[]) => Promise<void>): () => void {
  let source: EventSource | undefined;
  let retry: number | undefined;
  let failures = 0;

  function disconnect() {
    source?.close();
    clearTimeout(retry);
  }

  function connect() {
    disconnect();
    // A browser has six connections to a host, and hidden tabs would hold them all.
    if (document.hidden) return;
    source = new EventSource(url);
    source.onopen = () => {
      failures = 0;
      void refresh([EVERYTHING]);
    };
    source.onmessage = ({ data }: MessageEvent<string>) => {
      void refresh((JSON.parse(data) as { invalidate: string[] }).invalidate);
    };
    source.onerror = () => {
      disconnect();
      // This finds out whether kogut is gone, and polls in the stream's place while it is not.
      void refresh([EVERYTHING]);
      retry = window.setTimeout(connect, Math.min(++failures * SECOND, LONGEST_RETRY_MS));
    };
  }

  connect();
  document.addEventListener('visibilitychange', connect);
  return () => {
    document.removeEventListener('visibilitychange', connect);
    disconnect();
  };
}

/** Keeps every read on the screen current, by the `live` keys of its contract. */
export function useLiveUpdates(project: string): void {
  const client = useQueryClient();
  useEffect(
    () => follow(`/api/v1/stream?${new URLSearchParams({ project })}`, createRefresher(client)),
    [client, project],
  );
}
