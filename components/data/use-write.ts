import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { CallInput, Contract } from '@/lib/platform/operations/contract';
import { call } from './call';
import { useViewer } from './viewer';

/**
 * A write, which stays pending until the screen shows its effect. With `refresh: false`, for a write that
 * changes nothing or leaves the page, reads are only marked as old.
 */
export function useWrite<C extends Contract>(contract: C, { refresh = true } = {}) {
  const client = useQueryClient();
  const viewer = useViewer();
  const project = viewer?.view?.id ?? viewer?.project;
  return useMutation({
    mutationFn: (input: CallInput<C>) => call(contract, input, { project }),
    onSuccess: () => client.invalidateQueries({ refetchType: refresh ? 'active' : 'none' }),
  });
}
