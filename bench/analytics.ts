import { measureIngest } from './analytics/ingest';
import { measureReads } from './analytics/reads';

/** `analytics [ingest|reads] [VIEWS]`: both parts by default, the reads at one and at ten million views. */
export default async function benchAnalytics(): Promise<void> {
  const words = process.argv.slice(3);
  const views = words.map(Number).find((count) => count > 0);
  if (!words.includes('reads')) await measureIngest(views ?? 200_000);
  if (words.includes('ingest')) return;
  for (const count of views ? [views] : [1_000_000, 10_000_000]) await measureReads(count);
}
