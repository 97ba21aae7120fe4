import { keepPreviousData, queryOptions, useQuery, useSuspenseQuery } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useEffect } from 'react';
import { SECOND } from '@/lib/platform/duration';
import type { CallInput, Contract } from '@/lib/platform/operations/contract';
import { call, statusOf } from './call';
import { coversWholeTab, readKey } from './read-key';
import { useViewer } from './viewer';

const READ_TIMEOUT_MS = 20 * SECOND;

function useReadOptions<C extends Contract>(contract: C, input: CallInput<C>) {
  const viewer = useViewer();
  const project = viewer?.view && coversWholeTab(contract) ? viewer.view.id : viewer?.project;
  return queryOptions({
    queryKey: readKey(contract, input, project),
    queryFn: () => call(contract, input, { project, signal: AbortSignal.timeout(READ_TIMEOUT_MS) }),
  });
}

/** A live read that the page has prefetched with the same input, so `data` is always there. */
export function useRead<C extends Contract>(
  contract: C,
  input: CallInput<C>,
  options?: Pick<ReturnType<typeof useReadOptions<C>>, 'refetchInterval'>,
) {
  const read = useSuspenseQuery({ ...useReadOptions(contract, input), ...options });
  const router = useRouter();
  const deleted = statusOf(read.error) === 404;
  useEffect(() => {
    // The server then says so, unless whoever deleted it is already on the way to another page.
    if (deleted) router.refresh();
  }, [deleted, router]);
  return read;
}

/** A live read that starts in the browser, as in a dialog. It keeps the last data while its input changes. */
export function useLazyRead<C extends Contract>(
  contract: C,
  input: CallInput<C>,
  options?: { enabled?: boolean; refetchInterval?: number },
) {
  return useQuery({ ...useReadOptions(contract, input), placeholderData: keepPreviousData, ...options });
}
