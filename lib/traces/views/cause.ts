import type { Span, SpanOutline } from '../span';
import { descend, type SpanNode } from './tree';

const LONGEST_MESSAGE = 500;
const IDS =
  /\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b|[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+|\b\d{1,3}(?:\.\d{1,3}){3}(?::\d+)?|[a-z\d]+(?:\.\d[a-z\d]*)*/gi;
const STATUS_BEFORE = /\b(?:http|status|code|answered|returned|responded|with|sqlstate)\W{0,3}$/i;

const endOf = ({ span }: SpanNode) => span.start + span.durationMs;

function explainsBetter(node: SpanNode, than: SpanNode): boolean {
  return node.depth === than.depth ? endOf(node) > endOf(than) : node.depth > than.depth;
}

/**
 * The deepest failed span at or below each node that has one; of equally deep ones the last to end, since
 * earlier failures were survived. A request that succeeded hides what failed below it, for the same reason.
 */
export function deepestFailures<S extends SpanOutline>(roots: SpanNode<S>[]): Map<SpanNode<S>, SpanNode<S>> {
  const causes = new Map<SpanNode<S>, SpanNode<S>>();
  for (const node of [...descend(roots)].reverse()) {
    if (node.span.failed && !causes.has(node)) causes.set(node, node);
    const cause = causes.get(node);
    if (!cause || !node.parent || (node.span.kind === 'server' && !node.span.failed)) continue;
    const rival = causes.get(node.parent);
    if (!rival || explainsBetter(cause, rival)) causes.set(node.parent, cause);
  }
  return causes;
}

const textOf = (value: unknown) =>
  typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';

function exceptionOf({ events, attributes }: Span): string {
  const fields = events.findLast(({ name }) => name === 'exception')?.attributes ?? attributes;
  const [type, message] = [textOf(fields['exception.type']), textOf(fields['exception.message'])];
  return message.includes(type) ? message : [type, message].filter(Boolean).join(': ');
}

function statusOf({ attributes }: Span): string {
  const http = Number(attributes['http.response.status_code'] ?? attributes['http.status_code']);
  if (http >= 400) return `HTTP ${http}`;
  const grpc = textOf(attributes['rpc.grpc.status_code'] ?? attributes['rpc.response.status_code']);
  return grpc
    ? `gRPC status ${grpc}`
    : textOf(attributes['error.type'] ?? attributes['db.response.status_code']);
}

/** The most that a failed span says of why, which may be nothing. */
export function reasonOf(span: Span): string {
  const exception = exceptionOf(span);
  const status = span.statusMessage?.trim() ?? '';
  const said = status.includes(exception) ? status : exception;
  return (said || statusOf(span)).slice(0, LONGEST_MESSAGE);
}

export const messageOf = (span: Span) => reasonOf(span) || 'Failed without a message';

/** The first line of a message, with what differs between its occurrences as `*`. Status codes stay. */
export function groupMessage(message: string): string {
  const [line = ''] = message.split(/\r?\n/, 1);
  return line.replace(IDS, (word, at: number) => {
    if (/^[a-z]+$|^[a-z]{1,6}\d{1,2}$/i.test(word) && !/^[\da-f]{8,}$/i.test(word)) return word;
    return /^\d{1,3}$/.test(word) && STATUS_BEFORE.test(line.slice(0, at)) ? word : '*';
  });
}
