import { existsSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import type { Workload } from '@/lib/hosts/frames/fields';
import type { Collector, Machine } from '../collector';
import { listNames } from '../machine/files';
import { openCgroups } from './cgroups';
import { withDeadline } from './deadline';
import { Meter, withinLimit } from './meter';
import { isPassingUnit } from './owners';
import { listUnits, showUnits, type UnitDetails } from './systemctl';

/** Every second beat of ten seconds. */
const LIST_EVERY_MS = 15_000;
const KEEP_STOPPED_MS = 3_600_000;
/** Keeps one call short when hundreds are new, as at the start. */
const MOST_SHOWN = 200;
const STOPPED = ['inactive', 'exited'];
const ENDED = ['inactive', 'failed', 'restarting'];

interface Unit extends UnitDetails {
  state: string;
  /** systemd's id of the present run. */
  run: string;
  /** The state and run of which the details tell. */
  shown: string;
  aliveAt: number;
  meter: Meter;
}

const NO_DETAILS: UnitDetails = { cgroup: null, restarts: null, exitCode: null, killed: false };

export function unitCollector({ root }: Machine): Collector {
  const cgroups = openCgroups(root);
  const systemd = join(root, 'run/systemd');
  const units = new Map<string, Unit>();
  let listedAt = -Infinity;
  let failure: string | null = null;

  function runOf(name: string): string | null {
    try {
      return readlinkSync(`${systemd}/units/invocation:${name}`);
    } catch {
      return null;
    }
  }

  /** Units missing from `states` have stopped. */
  function takeStates(states: Map<string, string>): void {
    const transient = new Set(listNames(`${systemd}/transient`));
    for (const [name, state] of states) {
      if (units.has(name) || STOPPED.includes(state) || transient.has(name) || isPassingUnit(name)) continue;
      units.set(name, { ...NO_DETAILS, state, run: '', shown: '', aliveAt: listedAt, meter: new Meter() });
    }
    for (const [name, unit] of units) {
      unit.state = states.get(name) ?? 'inactive';
      // How the last run ended says nothing of a new one.
      const run = runOf(name) ?? unit.run;
      if (run !== unit.run) Object.assign(unit, { run, killed: false, exitCode: null });
      if (!STOPPED.includes(unit.state)) unit.aliveAt = listedAt;
      else if (listedAt - unit.aliveAt > KEEP_STOPPED_MS) units.delete(name);
    }
  }

  async function showChanged(signal: AbortSignal): Promise<void> {
    const changed = [...units]
      .filter(([, unit]) => unit.shown !== unit.state + unit.run)
      .slice(0, MOST_SHOWN);
    const names = changed.map(([name]) => name);
    const details = await showUnits(names, signal);
    for (const [name, unit] of changed)
      Object.assign(unit, details.get(name), { shown: unit.state + unit.run });
  }

  /** A unit with a cgroup runs. One without has stopped, unless it was last known to be in trouble. */
  function takeStatesFromCgroups(): void {
    const paths = cgroups.services();
    const states = new Map(
      [...units].filter(([, { state }]) => ENDED.includes(state)).map(([name, { state }]) => [name, state]),
    );
    for (const name of paths.keys()) states.set(name, 'active');
    takeStates(states);
    for (const [name, unit] of units) unit.cgroup = paths.get(name) ?? null;
  }

  async function refresh(signal: AbortSignal): Promise<void> {
    listedAt = performance.now();
    failure = null;
    let listed = false;
    try {
      takeStates(await listUnits(signal));
      listed = true;
      await showChanged(signal);
    } catch (error) {
      const { stderr, message } = error as Error & { stderr?: string };
      const cause = signal.aborted ? 'no answer in time' : (stderr?.trim() || message).slice(0, 300);
      failure = `systemctl failed (${cause}), so failures and restarts of units may go unseen. Check that the agent's user can run it and that D-Bus is running.`;
      if (!listed) takeStatesFromCgroups();
    }
  }

  function describe([name, unit]: [string, Unit]): Workload {
    const ended = ENDED.includes(unit.state);
    const usage = unit.cgroup && !ended ? cgroups.usage(unit.cgroup) : null;
    return {
      name,
      state: unit.state === 'exited' ? 'active' : unit.state,
      health: null,
      image: null,
      restarts: unit.restarts,
      exitCode: ended ? unit.exitCode : null,
      ...unit.meter.read(unit.run, usage, unit.killed),
    };
  }

  return {
    name: 'units',
    async collect(beat) {
      if (!existsSync(`${systemd}/system`)) return { units: null };
      if (performance.now() - listedAt >= LIST_EVERY_MS) await withDeadline(beat, refresh);
      const { kept, problems } = withinLimit('units', [...units].map(describe));
      return {
        units: kept,
        problems: failure ? [{ source: 'units', message: failure }, ...problems] : problems,
      };
    },
  };
}
