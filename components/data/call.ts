import { ApiError, callApi, type ClientOptions } from '@/lib/platform/operations/client';
import type { CallInput, Contract } from '@/lib/platform/operations/contract';
import { signInPath } from './request-names';

export function statusOf(error: unknown): number | null {
  return error instanceof ApiError ? error.problem.status : null;
}

/** kogut answered and said no, so asking again would not help. */
export function isRefusal(error: unknown): boolean {
  return (statusOf(error) ?? 500) < 500;
}

export function leaveForSignIn(): void {
  location.assign(signInPath(location.pathname + location.search));
}

/** Calls the API from the panel. A session that has ended leads to sign-in, and back here. */
export async function call<C extends Contract>(contract: C, input: CallInput<C>, options: ClientOptions) {
  try {
    return await callApi(contract, input, options);
  } catch (error) {
    if (!(error instanceof ApiError)) throw new Error('kogut cannot be reached; try again', { cause: error });
    if (error.problem.status === 401 && contract.access !== 'anyone') leaveForSignIn();
    throw error;
  }
}
