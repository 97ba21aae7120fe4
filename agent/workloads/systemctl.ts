import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

export interface UnitDetails {
  cgroup: string | null;
  restarts: number | null;
  exitCode: number | null;
  killed: boolean;
}

const PROPERTIES = 'Id,ControlGroup,NRestarts,Result,ExecMainCode,ExecMainStatus';
/** By `ExecMainCode`: exited, killed, dumped core. */
const EXIT_CODE_BASE: Record<string, number> = { 1: 0, 2: 128, 3: 128 };

async function systemctl(words: string[], signal: AbortSignal): Promise<string> {
  const env = { ...process.env, LC_ALL: 'C', SYSTEMD_COLORS: '0' };
  const options = { signal, env, killSignal: 'SIGKILL', maxBuffer: 8 * 2 ** 20 } as const;
  return (await promisify(execFile)('systemctl', ['--no-pager', ...words], options)).stdout;
}

/** The state of each service that is not dead. `exited` is one that did its work and has no process. */
export async function listUnits(signal: AbortSignal): Promise<Map<string, string>> {
  const table = await systemctl(['list-units', '--type=service', '--plain', '--no-legend', '--full'], signal);
  const states = new Map<string, string>();
  for (const [, name = '', state = '', detail = ''] of table.matchAll(
    /^(?:\S )? *(\S+\.service) +\S+ +(\S+) +(\S+)/gm,
  )) {
    if (detail.startsWith('auto-restart')) states.set(name, 'restarting');
    else states.set(name, detail === 'exited' ? 'exited' : state);
  }
  return states;
}

/** systemd works out every property of every unit named, so this is for the few that changed. */
export async function showUnits(names: string[], signal: AbortSignal): Promise<Map<string, UnitDetails>> {
  if (names.length === 0) return new Map();
  const blocks = await systemctl(['show', `--property=${PROPERTIES}`, '--', ...names], signal);
  return new Map(
    blocks.split('\n\n').map((block) => {
      const properties = new Map([...block.matchAll(/^(\w+)=(.*)$/gm)].map(([, key, value]) => [key, value]));
      const restarts = Number(properties.get('NRestarts'));
      const base = EXIT_CODE_BASE[properties.get('ExecMainCode') ?? ''];
      const details = {
        cgroup: properties.get('ControlGroup') || null,
        restarts: Number.isNaN(restarts) ? null : restarts,
        exitCode: base === undefined ? null : base + Number(properties.get('ExecMainStatus') ?? 0),
        killed: properties.get('Result') === 'oom-kill',
      };
      return [properties.get('Id') ?? '', details];
    }),
  );
}
