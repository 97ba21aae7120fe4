import { entryOf } from '@/lib/platform/storage/entry';
import { groupIds, nameWithPath, routedName } from '@/lib/traces/endpoint';
import { authorityOf, firstText, PEER_ATTRIBUTES, peerKey, peerOf } from '@/lib/traces/peer';
import { SPAN_KINDS } from '@/lib/traces/span';
import { textOf, type Attributes } from '../attributes';
import type { SentSpan } from './read-span';

const STATUS_CODES = ['http.response.status_code', 'http.status_code'];
const EBPF_AGENT =
  /^(coroot-node-agent|beyla|opentelemetry-ebpf-instrumentation|go\.opentelemetry\.io\/obi|github\.com\/grafana\/beyla)/;
const WORKLOAD_PATH = /^\/(k8s|k8s-cronjob|docker|swarm|nomad|system\.slice)\//;

export const isEbpfScope = (scopeName: string) => EBPF_AGENT.test(scopeName);

export function isEbpfResource(resource: Attributes): boolean {
  const text = (key: string) => textOf(resource.get(key));
  return (
    EBPF_AGENT.test(text('telemetry.sdk.name')) ||
    EBPF_AGENT.test(text('telemetry.distro.name')) ||
    WORKLOAD_PATH.test(text('service.name'))
  );
}

/** Gives the function that works out, for each span of one request, what it means. */
export function spanInterpreter(): (span: SentSpan) => void {
  const groupedNames = new Map<string, string>();
  const peers = new Map<string, string>();

  return (span) => {
    const { name, attributes } = span;
    function attribute(key: string): unknown {
      for (let i = attributes.length - 1; i >= 0; i--)
        if (attributes[i]!.key === key) return attributes[i]!.value;
      return undefined;
    }
    const kind = SPAN_KINDS[span.kind];
    const isCall = kind === 'client' || kind === 'producer';
    span.isRequest = kind === 'server' || kind === 'consumer' || span.parentIdAt < 0;
    if (!span.hasStatus) {
      const code = Number(firstText(attribute, STATUS_CODES));
      span.failed = code >= 500 && code < 600;
    }

    // Frameworks also put the route on their middleware's spans, which keep their own names.
    span.endpoint = span.isRequest && !isCall ? routedName(name, attribute) : '';
    span.isRouted = span.endpoint !== '';
    if (!span.isRouted) {
      const fullName = nameWithPath(name, attribute);
      span.endpoint = entryOf(groupedNames, fullName, () => groupIds(fullName));
    }
    if (!isCall) return;

    let said = `${span.endpoint}\0${authorityOf(attribute)}`;
    for (const { key, value } of attributes)
      if (PEER_ATTRIBUTES.has(key)) said += `\0${key}\0${String(value)}`;
    span.peer = entryOf(peers, said, () => peerKey(peerOf(attribute, span.endpoint)));
  };
}
