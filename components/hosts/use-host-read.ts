import { useRead } from '@/components/data/use-read';
import { SECOND } from '@/lib/platform/duration';
import type { CallInput, Contract } from '@/lib/platform/operations/contract';

/** An ordinary sample is not announced, so this asks again at the agents' pace. */
export function useHostRead<C extends Contract>(contract: C, input: CallInput<C>) {
  return useRead(contract, input, { refetchInterval: 10 * SECOND }).data;
}
