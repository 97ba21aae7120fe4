import { countAccepted, countRejected } from '@/lib/platform/storage/ingest-counts';
import { write } from '@/lib/platform/storage/writer';
import { admitSeries } from '@/lib/series/admit';
import { samplesPart } from '@/lib/series/append';
import { newestAccepted, oldestAccepted } from '@/lib/series/limits';
import { saveMetadata } from '@/lib/series/metadata';
import { allocateSamples, sliceSamples, wordsOf } from '@/lib/series/samples';
import { decodeWriteRequest, type SentSeries, type WriteRequest } from './decode';
import { describeSeries, metricOf } from './describe';

/** Senders log only the start of an answer. */
const MOST_REASONS = 5;

const CAUSES = {
  histogram: 'native histograms are not supported; send classic ones',
  old: 'a sample is older than metrics are kept',
  ahead: "a sample is over an hour ahead of kogut's clock",
};

interface Timely {
  oldest: number;
  newest: number;
}

/** The series with a sample to keep, so that no other counts against the cap, and the first fault of each cause. */
function sift({ series, times }: WriteRequest, { oldest, newest }: Timely) {
  const faults: Partial<Record<keyof typeof CAUSES, SentSeries>> = {};
  let histograms = 0;
  const kept = series.filter((one) => {
    let hasTimely = false;
    for (let i = one.first; i < one.end; i++) {
      if (times[i]! < oldest) faults.old ??= one;
      else if (times[i]! > newest) faults.ahead ??= one;
      else hasTimely = true;
    }
    if (one.histograms > 0) faults.histogram ??= one;
    histograms += one.histograms;
    return hasTimely;
  });
  const reasons = Object.entries(faults).map(
    ([cause, { rawLabels }]) => `${metricOf(rawLabels)}: ${CAUSES[cause as keyof typeof CAUSES]}`,
  );
  return { kept, reasons, sent: times.length + histograms };
}

function gather(request: WriteRequest, bytes: Buffer, seriesIds: number[], { oldest, newest }: Timely) {
  const { series, times, valueOffsets } = request;
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const samples = allocateSamples(times.length);
  const words = wordsOf(samples.values);
  const ids: number[] = [];
  series.forEach(({ first, end }, index) => {
    const id = seriesIds[index]!;
    for (let i = first; id !== 0 && i < end; i++) {
      const time = times[i]!;
      if (time < oldest || time > newest) continue;
      const at = ids.push(id) - 1;
      const offset = valueOffsets[i]!;
      samples.times[at] = time;
      if (offset === 0) continue;
      words[2 * at] = view.getUint32(offset, true);
      words[2 * at + 1] = view.getUint32(offset + 4, true);
    }
  });
  return { ids, samples: sliceSamples(samples, 0, ids.length) };
}

// A function of its own, so that the decoded request is garbage before the commit is waited for.
async function admit(projectId: string, bytes: Buffer) {
  const timely = { oldest: await oldestAccepted(), newest: newestAccepted() };
  const request = decodeWriteRequest(bytes);
  const { kept, reasons, sent } = sift(request, timely);
  const keys = kept.map(({ rawLabels }) => rawLabels);
  const admitted = await admitSeries(projectId, keys, describeSeries);
  return {
    ...gather({ ...request, series: kept }, bytes, admitted.ids, timely),
    metadata: request.metadata,
    reasons: [...admitted.refusals.slice(0, MOST_REASONS - reasons.length), ...reasons],
    sent,
  };
}

/** Commits all that can be kept of a `WriteRequest`, and tells why any of it was not. */
export async function storeWriteRequest(projectId: string, bytes: Buffer): Promise<string | null> {
  const { ids, samples, metadata, reasons, sent } = await admit(projectId, bytes);
  if (metadata.length > 0) await saveMetadata(projectId, metadata);
  if (ids.length > 0) await write([samplesPart('metricsMs', ids, samples)]);

  countAccepted('remote_write', ids.length);
  const refused = sent - ids.length;
  if (refused === 0) return null;
  countRejected('refused_sample', refused);
  return `${refused} of ${sent} samples were refused, and the rest stored: ${reasons.join('; ')}`;
}
