/** A host is asked until one packet comes back, so one or two that are lost are no outage. */
export const PACKETS = 3;

/** A round trip in milliseconds; `lost` when no packet came back; otherwise why the program could not tell. */
export type Echo = number | 'lost' | 'missing' | 'forbidden' | 'failed';

/** The programs need none of kogut's secrets, and their output is read in English. */
export function programEnvironment(): NodeJS.ProcessEnv {
  return { PATH: process.env.PATH, LC_ALL: 'C', NODE_ENV: process.env.NODE_ENV };
}

export function troubleOf(code: unknown, complaint: string): Echo {
  if (code === 'ENOENT') return 'missing';
  const isForbidden = code === 'EACCES' || code === 'EPERM' || /permi(tted|ssion)|root/i.test(complaint);
  return isForbidden ? 'forbidden' : 'failed';
}
