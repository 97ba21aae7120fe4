import { hash } from 'node:crypto';
import type { PairedLine } from '@/lib/logs/store/batch';
import { pairsOf } from '@/lib/logs/store/pairs';
import { pairedParts } from '@/lib/logs/store/parts';
import { logsKeptFrom } from '@/lib/logs/store/retention';
import { now } from '@/lib/platform/clock';
import { Problem } from '@/lib/platform/http/problem';
import { entryOf } from '@/lib/platform/storage/entry';
import { countAccepted, countRejected } from '@/lib/platform/storage/ingest-counts';
import { isStorableTime } from '@/lib/platform/storage/partitions';
import { write } from '@/lib/platform/storage/writer';
import { resolveServices } from '@/lib/services/telemetry/resolve';
import type { Attributes } from '../attributes';
import { readExport } from '../envelope';
import { Refusals } from '../refusals';
import { withoutSecrets } from '../secrets';
import { decoding } from '../wire';
import { recordReader, withinLimits } from './read-record';

const MOST_RECORDS = 100_000;

/** The lines that can be kept, by the resource that they came from. */
function collect(bytes: Buffer, keptFrom: number) {
  const bySender = new Map<Attributes, PairedLine[]>();
  const refusals = new Refusals();
  let [records, hasTimes] = [0, false];
  decoding(bytes, (wire) => {
    const readRecord = recordReader(wire);
    readExport(
      wire,
      (sender) => ({ sender, resource: withinLimits(pairsOf(withoutSecrets(sender))) }),
      ({ sender, resource }, scopeName) => {
        if (++records > MOST_RECORDS)
          throw new Problem(413, 'a request may hold at most 100,000 log records');
        const line = readRecord(resource, scopeName);
        if (line.ts === 0) line.ts = now();
        else hasTimes = true;
        if (line.ts < keptFrom) refusals.add(1, ['a log record is older than logs are kept']);
        else if (!isStorableTime(line.ts))
          refusals.add(1, ["a log record is over an hour ahead of kogut's clock"]);
        else entryOf(bySender, sender, () => []).push(line);
      },
    );
  });
  return { bySender, refusals, hasTimes };
}

/** Commits all that can be kept of an `ExportLogsServiceRequest`. Sending it again changes nothing. */
export async function storeLogs(projectId: string, bytes: Buffer): Promise<Refusals> {
  const { bySender, refusals, hasTimes } = collect(bytes, await logsKeptFrom());
  if (bySender.size > 0) {
    const serviceIds = await resolveServices(projectId, [...bySender.keys()]);
    const lines = [...bySender.values()].flatMap((ofSender, i) => {
      for (const line of ofSender) line.serviceId = serviceIds[i]!;
      return ofSender;
    });
    // Without any time, a request that is sent again cannot be told from the same thing happening again.
    const receipt = hasTimes ? `logs ${projectId} ${hash('sha256', bytes)}` : undefined;
    if ((await write(await pairedParts(projectId, lines), receipt)) === 'written')
      countAccepted('otlp_logs', lines.length);
  }
  if (refusals.count > 0) countRejected('invalid', refusals.count);
  return refusals;
}
