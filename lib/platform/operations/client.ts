import { problemBody, type ProblemBody } from '../http/problem';
import { fillTemplate, type AnyInput, type CallInput, type Contract, type Output } from './contract';

export class ApiError extends Error {
  constructor(readonly problem: ProblemBody) {
    super(problem.detail ?? problem.title);
  }
}

export interface ClientOptions {
  baseUrl?: string;
  project?: string;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** The URL and options of a call, ready for `fetch`. */
function requestFor(contract: Contract, input: AnyInput, options: ClientOptions): [string, RequestInit] {
  const query = Object.entries({ ...(input.query as object | undefined), project: options.project });
  const search = new URLSearchParams(
    query.flatMap(([key, value]) => (value == null ? [] : [[key, `${value}`]])),
  );
  const path = fillTemplate(contract.path, input.params, encodeURIComponent);
  const hasBody = input.body !== undefined;
  return [
    `${options.baseUrl ?? ''}${path}${search.size > 0 ? `?${search}` : ''}`,
    {
      method: contract.method,
      headers: { ...(hasBody && { 'content-type': 'application/json' }), ...options.headers },
      body: hasBody ? JSON.stringify(input.body) : undefined,
      signal: options.signal,
    },
  ];
}

async function problemOf(response: Response): Promise<ProblemBody> {
  // A proxy in between answers in its own format.
  const parsed = problemBody.safeParse(await response.json().catch(() => null));
  return parsed.data ?? { type: 'about:blank', status: response.status, title: `HTTP ${response.status}` };
}

/** Calls an operation over HTTP, from a browser or a program. */
export async function callApi<C extends Contract>(
  contract: C,
  input: CallInput<C>,
  options: ClientOptions = {},
): Promise<Output<C>> {
  const response = await fetch(...requestFor(contract, input, options));
  if (!response.ok) throw new ApiError(await problemOf(response));
  if (contract.produces) return response as Output<C>;
  return (contract.output ? await response.json() : undefined) as Output<C>;
}
