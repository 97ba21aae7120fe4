import type { Caller } from './caller';
import type { AnyInput, Contract, Input, Output } from './contract';

/** What every operation knows of the request, whoever made it. */
export interface OpenContext {
  request: Request;
  /** Headers to add to a successful answer. */
  responseHeaders: Headers;
}

export interface ProjectChoice {
  /** Where writes go. */
  projectId: string;
  /** What reads cover. */
  projectIds: string[];
  /** Why nothing may be written there: it is a view, or the caller reaches it only through one. */
  whyReadOnly?: string;
}

export interface Context extends OpenContext, ProjectChoice {
  caller: Caller;
}

export interface Operation {
  contract: Contract;
  run(input: AnyInput, context: OpenContext): Promise<unknown>;
}

type ContextOf<C extends Contract> = C['access'] extends 'anyone'
  ? OpenContext
  : C['access'] extends 'session' | 'admin'
    ? Context & { caller: { kind: 'session' } }
    : Context;

export function implement<C extends Contract>(
  contract: C,
  run: (input: Input<C>, context: ContextOf<C>) => Promise<Output<C>>,
): Operation {
  // The wrapper parses the input with this contract and builds the context for its access.
  return { contract, run };
}
