import { hash } from 'node:crypto';
import { countAccepted, countRejected } from '@/lib/platform/storage/ingest-counts';
import { write } from '@/lib/platform/storage/writer';
import { newestAccepted } from '@/lib/series/limits';
import { resolveServices } from '@/lib/services/telemetry/resolve';
import { foldRareNames } from '@/lib/traces/rollups/fold';
import { witnessesPart } from '@/lib/traces/edges/witness';
import { talliesPart } from '@/lib/traces/rollups/marks';
import { spanParts } from '@/lib/traces/store/append';
import { oldestSpanTime } from '@/lib/traces/store/expire';
import type { NewSpan, SpanSource } from '@/lib/traces/store/new-span';
import { readExport } from '../envelope';
import { Refusals } from '../refusals';
import { withoutSecrets } from '../secrets';
import { decoding } from '../wire';
import { isEbpfResource, isEbpfScope, spanInterpreter } from './interpret';
import { faultOfIds, spanReader } from './read-span';

function faultOfTime(time: number, oldest: number, newest: number): string | undefined {
  if (time === 0) return 'a span has no start time';
  if (time < oldest) return 'a span is older than traces are kept';
  return time > newest ? "a span is over an hour ahead of kogut's clock" : undefined;
}

function collect(bytes: Buffer, oldest: number, newest: number) {
  const [spans, sources, refusals] = [[] as NewSpan[], new Set<SpanSource>(), new Refusals()];
  decoding(bytes, (wire) => {
    const [readSpan, interpret] = [spanReader(wire), spanInterpreter()];
    readExport(
      wire,
      (resource) => ({ serviceId: '', resource: withoutSecrets(resource), ebpf: isEbpfResource(resource) }),
      (source, scopeName) => {
        const span = readSpan(source, source.ebpf || isEbpfScope(scopeName));
        const fault = faultOfIds(span) ?? faultOfTime(span.startMicros / 1000, oldest, newest);
        if (fault) return refusals.add(1, [fault]);
        interpret(span);
        spans.push(span);
        sources.add(source);
      },
    );
  });
  return { spans, sources: [...sources], refusals };
}

/** Commits all that can be kept of an `ExportTraceServiceRequest`. Sending it again changes nothing. */
export async function storeSpans(projectId: string, bytes: Buffer): Promise<Refusals> {
  const { spans, sources, refusals } = collect(bytes, await oldestSpanTime(), newestAccepted());
  if (spans.length > 0) {
    const serviceIds = await resolveServices(
      projectId,
      sources.map(({ resource }) => new Map(Object.entries(resource))),
    );
    sources.forEach((source, i) => (source.serviceId = serviceIds[i]!));
    await foldRareNames(spans);
    const derived = [talliesPart(projectId, spans), witnessesPart(projectId, spans)];
    const [stored, count] = [spanParts(projectId, spans), spans.length];
    // Objects that are still held while this waits would outlive the young heap.
    spans.length = 0;
    const parts = [...(await stored), ...derived];
    const outcome = await write(parts, `spans ${projectId} ${hash('sha256', bytes)}`);
    if (outcome === 'written') countAccepted('otlp_traces', count);
  }
  if (refusals.count > 0) countRejected('refused_span', refusals.count);
  return refusals;
}
