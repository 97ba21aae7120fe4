import { MINUTE, SECOND } from '@/lib/platform/duration';
import { errorMessage } from '@/lib/platform/errors';
import type { ProblemBody } from '@/lib/platform/http/problem';
import {
  fillTemplate,
  type AnyInput,
  type CallInput,
  type Contract,
  type Output,
} from '@/lib/platform/operations/contract';
import { sendRequest } from '@/lib/probes/dial/send-request';
import { readTarget } from '@/lib/probes/http/target';
import { exitWithError } from '../lifetime';
import type { ApiFlags } from './api-options';
import { EXITS } from './exits';
import { harmless } from './print';

const MOST_BYTES = 256 * 1024 * 1024;

/** `problem` is set when kogut itself refused the call. */
export class CallFailure extends Error {
  constructor(
    message: string,
    readonly exit: number,
    readonly problem?: ProblemBody,
  ) {
    super(message);
  }
}

type Answer<C extends Contract> = C extends { produces: string } ? string : Output<C>;
type Route = Pick<Contract, 'method' | 'path' | 'produces'>;

export interface Api {
  /** The whole address of a page of the panel. */
  linkTo(path: string): string;
  /** An answer that is not JSON comes as text. */
  call<C extends Contract>(contract: C, input: CallInput<C>): Promise<Answer<C>>;
  /** Needs only the contract's type, which spares a quick command the loading of its schemas. */
  get<C extends Contract>(path: C['path'], input: CallInput<C>): Promise<Output<C>>;
  post<C extends Contract>(path: C['path'], input: CallInput<C>, timeoutMs: number): Promise<Output<C>>;
}

/** A proxy in between may answer anything. */
function parseObject(body: string): object | null {
  try {
    const value: unknown = JSON.parse(body);
    return typeof value === 'object' ? value : null;
  } catch {
    return null;
  }
}

function failureOf(url: URL, { status, headers, body }: Awaited<ReturnType<typeof sendRequest>>) {
  const parsed = parseObject(body);
  const problem = parsed && 'detail' in parsed ? (parsed as ProblemBody) : undefined;
  const answered = `${url.host} answered ${status}`;
  if (status >= 500 || status === 429)
    return new CallFailure(problem?.detail ?? answered, EXITS.unreachable, problem);
  if (!problem?.detail) {
    const how = headers.location ? ` and points to ${headers.location.split('?')[0]}` : '';
    return new CallFailure(`${answered}${how}; is KOGUT_URL the address of kogut?`, EXITS.wrongInput);
  }
  if (status === 401)
    return new CallFailure('KOGUT_TOKEN is wrong, or was revoked', EXITS.tokenRefused, problem);
  return new CallFailure(problem.detail, status === 403 ? EXITS.tokenRefused : EXITS.wrongInput, problem);
}

/** The kogut at `--url` or KOGUT_URL, called with KOGUT_TOKEN. `scope` is named when the token is unset. */
function connect({ url = process.env.KOGUT_URL, project }: ApiFlags, scope = 'read'): Api {
  const base = readTarget(url ?? '');
  const token = process.env.KOGUT_TOKEN?.trim();
  if (!base)
    throw new CallFailure(
      'set KOGUT_URL to the address of kogut, such as https://kogut.acme.test',
      EXITS.wrongInput,
    );
  if (!token) throw new CallFailure(`set KOGUT_TOKEN to a token with the ${scope} scope`, EXITS.wrongInput);

  async function send(
    { method, path, produces }: Route,
    { params, query, body }: AnyInput,
    timeoutMs = method === 'GET' ? 30 * SECOND : 2 * MINUTE,
  ) {
    const target = new URL(fillTemplate(path, params, encodeURIComponent), base!);
    for (const [key, value] of Object.entries({ ...(query as object | undefined), project }))
      if (value !== undefined) target.searchParams.set(key, value);
    const answer = await sendRequest({
      url: target,
      method,
      headers: {
        authorization: `Bearer ${token}`,
        ...(body !== undefined && { 'content-type': 'application/json' }),
      },
      body: body === undefined ? null : JSON.stringify(body),
      timeoutMs,
      allowPrivate: true,
      bodyCap: MOST_BYTES,
    }).catch((error: unknown) => {
      throw new CallFailure(`${target.host}: ${errorMessage(error)}`, EXITS.unreachable);
    });
    if (answer.status === 204) return undefined;
    if (answer.status >= 300) throw failureOf(target, answer);
    if (answer.cutShort) throw new CallFailure(`${target.host}: the answer broke off`, EXITS.unreachable);
    const isMeant = answer.headers['content-type']?.startsWith(produces?.split(';')[0] ?? 'application/json');
    const value = isMeant ? (produces ? answer.body : parseObject(answer.body)) : null;
    if (value === null) throw failureOf(target, answer);
    return value;
  }

  return {
    linkTo: (path: string) => new URL(path, base).href,
    call: send,
    get: (path: string, input: AnyInput) => send({ method: 'GET', path }, input),
    post: (path: string, input: AnyInput, timeoutMs: number) =>
      send({ method: 'POST', path }, input, timeoutMs),
  } as Api;
}

/** Runs a command's work. A failed call ends the process with its message and exit code. */
export async function withApi(flags: ApiFlags, scope: string, work: (api: Api) => Promise<void>) {
  try {
    await work(connect(flags, scope));
  } catch (error) {
    if (error instanceof CallFailure) exitWithError(harmless(error.message), error.exit);
    throw error;
  }
}
