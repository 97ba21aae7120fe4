import type { ChildProcess } from 'node:child_process';
import { blankState } from '@/lib/checks/state';
import { now } from '@/lib/platform/clock';
import { HOUR, SECOND } from '@/lib/platform/duration';
import type { CommandSettings } from './fields';
import { HostCheck } from './host-check';
import { killGroup, runCommand } from './run-command';
import type { HostVenue } from './venue';

const DEFAULT_TIMEOUT_MS = 30 * SECOND;

/** Declares the file's command checks, and runs them until the returned function is called. */
export function startCommands(commands: CommandSettings[], token: string, venue: HostVenue): () => void {
  const declared = commands.map(({ name, service, everyMs }) => ({ name, service, everyMs }));
  const declare = () => venue.send(['commands', { checks: declared }], true);
  declare();
  const hourly = setInterval(declare, HOUR);

  const env = { ...process.env };
  for (const [name, value] of Object.entries(env))
    if (name === 'KOGUT_TOKEN' || value?.includes(token)) delete env[name];
  const running = new Set<ChildProcess>();
  const checks = commands.map(
    ({ name, service, command, everyMs, timeoutMs = DEFAULT_TIMEOUT_MS }, serial) => {
      const probe = () => runCommand({ command, timeoutMs, env, running });
      const state = blankState('pending', now());
      const plan = { serial, state, everyMs, isSeldom: false, retries: 0, probe, place: null };
      return new HostCheck(plan, venue, 'command', { name, service });
    },
  );
  for (const check of checks) check.start();

  return () => {
    clearInterval(hourly);
    for (const check of checks) check.stop();
    running.forEach(killGroup);
  };
}
