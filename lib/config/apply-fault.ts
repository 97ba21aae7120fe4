import type { Problem } from '@/lib/platform/http/problem';
import { loadToml } from './load';
import type { ConfigFault } from './toml';

/** A refusal whose field is a place in the file, such as `project.0.members.1`, gets that place's line. */
export function faultOfApplying(path: string, { message, extras }: Problem): ConfigFault {
  const unplaced = { line: null, key: null, problem: `cannot be applied: ${message}` };
  const [error] = extras.errors ?? [];
  if (!error || !/^\w+\.\d+\./.test(error.field)) return unplaced;
  const place = error.field.split('.').map((step) => (/^\d+$/.test(step) ? Number(step) : step));
  return loadToml(path, (reader) => reader.fault(place, error.message)).faults?.[0] ?? unplaced;
}
