import { benchLogs } from './telemetry/logs';
import { benchSpans } from './telemetry/spans';

/** `telemetry [spans|logs] [COUNT]`: by default each in turn, with five million. */
export default async function benchTelemetry(): Promise<void> {
  const words = process.argv.slice(3);
  const count = words.map(Number).find((number) => number > 0) ?? 5_000_000;
  if (!words.includes('logs')) await benchSpans(count);
  if (!words.includes('spans')) await benchLogs(count);
}
