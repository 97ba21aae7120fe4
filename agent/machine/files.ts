import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** Besides ENOENT, how the kernel says that a feature is off or a device has gone. */
const ABSENT = new Set(['ENOENT', 'ENOTDIR', 'ENOTSUP', 'ENODEV', 'ENXIO', 'ENODATA', 'EINVAL']);

function unlessAbsent<T>(read: () => T): T | null {
  try {
    return read();
  } catch (error) {
    if (ABSENT.has((error as NodeJS.ErrnoException).code ?? '')) return null;
    throw error;
  }
}

/** Null if the machine has no such file. Synchronous, as the kernel answers from memory. */
export function readText(...path: string[]): string | null {
  return unlessAbsent(() => readFileSync(join(...path), 'utf8').trim());
}

/** For what is good to know but may be kept from an unprivileged user. */
export function readIfAllowed(...path: string[]): string | null {
  try {
    return readText(...path) || null;
  } catch {
    return null;
  }
}

export function listNames(...path: string[]): string[] {
  return unlessAbsent(() => readdirSync(join(...path))) ?? [];
}

/** The last number on the line that starts with `key`, as in meminfo, vmstat and arcstats. */
export function numberAt(text: string, key: string): number | null {
  const found = new RegExp(`^${key}:?(?:[ \\t]+(\\d+))+`, 'm').exec(text);
  return found ? Number(found[1]) : null;
}
