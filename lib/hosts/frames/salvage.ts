import { countRejected } from '@/lib/platform/storage/ingest-counts';
import { sampleFrame, type Sample } from './fields';

/** A sample without its malformed sources and items; null if it is no sample at all. */
export function salvageSample(data: unknown): Sample | null {
  const read = sampleFrame.safeParse(data);
  if (read.success) return read.data;
  countRejected('invalid');
  const faults = read.error.issues.map(({ path }) => path);
  if (faults.some((path) => path.length === 0)) return null;

  const faulty = new Set(faults.map((path) => path.slice(0, 2).join()));
  const sources = Object.entries(data as object).flatMap(([key, sent]: [string, unknown]) => {
    if (!Object.hasOwn(sampleFrame.shape, key)) return [];
    const sound = Array.isArray(sent) ? sent.filter((_, index) => !faulty.has(`${key},${index}`)) : sent;
    const source = sampleFrame.shape[key as keyof Sample].safeParse(sound);
    return source.success ? [[key, source.data]] : [];
  });
  return Object.fromEntries(sources) as Sample;
}
