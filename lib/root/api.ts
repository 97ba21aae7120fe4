import { answerOAuth } from '@/lib/access/oauth/routes';
import { answerEvent } from '@/lib/analytics/collect/route';
import { answerPing } from '@/lib/checks/heartbeats/routes';
import { answerFrames } from '@/lib/intake/agent/frames-route';
import { answerPoll } from '@/lib/intake/agent/poll';
import { answerOtlpLogs } from '@/lib/intake/otlp/logs/route';
import { answerOtlpMetrics } from '@/lib/intake/otlp/metrics/route';
import { answerOtlpTraces } from '@/lib/intake/otlp/traces/route';
import { answerRemoteWrite } from '@/lib/intake/remote-write/route';
import { Problem } from '@/lib/platform/http/problem';
import { answering, createRouter } from '@/lib/platform/http/router';
import type { CallInput, Contract, Output } from '@/lib/platform/operations/contract';
import { invoke } from '@/lib/platform/operations/wrapper';
import { inPrometheusForm } from '@/lib/promql/api/respond';
import { answerStatusDomain, answerStatusPath } from '@/lib/status-page/serve/routes';
import { isStatusHost } from '@/lib/status-page/serve/status-host';
import { gate } from './gate';
import { answerMcp } from './mcp';
import { operations } from './operations';

/** Paths that need no Next.js. Unknown ones among them answer 404 instead of loading the panel. */
export const API_PATH =
  /^\/(api|agent|e|ping|hooks|mcp|healthz|metrics|prometheus|status|v1|\.well-known|oauth\/token|oauth\/register|oauth\/revoke)(\/|\?|$)/;

const handleOperation = createRouter(operations, gate);
const handlePrometheus = inPrometheusForm(handleOperation);
const PROMETHEUS_URL = /^\w+:\/\/[^/]*\/prometheus\//;

/** Hot routes come first, and skip the router. */
const onPanelHost = (request: Request, mayZip: boolean) =>
  answerEvent(request) ??
  answerPing(request) ??
  answerFrames(request) ??
  answerPoll(request) ??
  answerRemoteWrite(request) ??
  answerOtlpMetrics(request) ??
  answerOtlpLogs(request) ??
  answerOtlpTraces(request) ??
  answerOAuth(request) ??
  answerStatusPath(request, mayZip) ??
  answerMcp(request) ??
  (PROMETHEUS_URL.test(request.url) ? handlePrometheus : handleOperation)(request);

const onUnknownHost = answering(() =>
  Promise.reject(new Problem(503, 'the database is unreachable', { retryAfterSeconds: 5 })),
);

/** Only the front may send compressed bodies: Next.js drops a route's Content-Encoding, and compresses by itself. */
export async function handleApi(request: Request, { mayZip = false } = {}): Promise<Response> {
  const isStatus = await isStatusHost(request.headers.get('host'));
  if (isStatus === null) return answerStatusPath(request, mayZip) ?? onUnknownHost(request);
  return isStatus ? answerStatusDomain(request, mayZip) : onPanelHost(request, mayZip);
}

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
