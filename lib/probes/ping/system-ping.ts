import { execFile } from 'node:child_process';
import { errorCode } from '@/lib/platform/errors';
import { type Echo, PACKETS, programEnvironment, troubleOf } from './echo';

// Every system's ping has another flag for its timeout, so the program is ended from here.
function sendOne(address: string, waitMs: number): Promise<Echo> {
  return new Promise<Echo>((resolve) => {
    const options = { env: programEnvironment(), timeout: waitMs, killSignal: 'SIGKILL' } as const;
    execFile('ping', ['-n', '-c', '1', address], options, (error, output, complaint) => {
      const ms = /time[=<]([\d.]+) ?ms/.exec(output)?.[1];
      if (ms) resolve(Number(ms));
      else if (error?.killed || /transmitted|unreachable|no route/i.test(output + complaint)) resolve('lost');
      else resolve(troubleOf(error?.code, complaint));
    });
  }).catch((error: unknown) => troubleOf(errorCode(error), ''));
}

/** Pings an IP address with the system's `ping`, one process for each packet. */
export async function systemPing(address: string, waitMs: number): Promise<Echo> {
  let echo: Echo = 'lost';
  for (let sent = 0; sent < PACKETS && echo === 'lost'; sent++) echo = await sendOne(address, waitMs);
  return echo;
}
