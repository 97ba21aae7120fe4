import { gate } from '@/lib/access/gate';
import { answerPing } from '@/lib/checks/heartbeats/routes';
import { createRouter, type Handler } from '@/lib/platform/http/router';
import type { CallInput, Contract, Output } from '@/lib/platform/operations/contract';
import { invoke } from '@/lib/platform/operations/wrapper';
import { operations } from './operations';

/** Paths that are for programs. Unknown ones among them answer 404 instead of loading the panel. */
export const API_PATH = /^\/(api|agent|e|ping|hooks|mcp|healthz|metrics|\.well-known)(\/|\?|$)/;

const handleOperation = createRouter(operations, gate);

/** Hot routes come first, and skip the router. */
export const handleApi: Handler = (request) => answerPing(request) ?? handleOperation(request);

/** Runs an operation in this process as the sender of `request`, for server-rendered pages. */
export async function callLocally<C extends Contract>(
  contract: C,
  input: CallInput<C>,
  from: { request: Request; project: string | null },
): Promise<Output<C>> {
  const operation = operations.find((candidate) => candidate.contract.name === contract.name);
  if (!operation) throw new Error(`${contract.name} is not in the list of operations`);
  const invocation = { ...from, responseHeaders: new Headers(), readInput: () => Promise.resolve(input) };
  return (await invoke(gate, operation, invocation)) as Output<C>;
}
