import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';

const SYSTEMCTL = `#!/bin/sh
cd "\${0%/*}"
echo "$*" >> calls
if [ -e broken ]; then echo 'Failed to connect to bus: No such file or directory' >&2; exit 1; fi
if [ "$2" = list-units ]; then exec cat list; fi
shift 4
exec cat -- "$@"
`;

/** Makes `root` look as if systemd ran it. Put `bin` first in PATH for its stand-in `systemctl`. */
export function standInSystemd(root: string) {
  const [bin, run] = [`${root}/bin`, `${root}/run/systemd`];
  for (const folder of [bin, `${run}/system`, `${run}/units`, `${run}/transient`])
    mkdirSync(folder, { recursive: true });
  writeFileSync(`${bin}/systemctl`, SYSTEMCTL, { mode: 0o755 });
  const rows = new Map<string, string>();
  const writeList = () => writeFileSync(`${bin}/list`, [...rows.values()].join(''));
  writeList();

  return {
    bin,
    /** `state` is the ACTIVE and SUB columns. */
    set(
      name: string,
      state = 'active running',
      { invocation = 'first', ...properties }: Record<string, string | number> = {},
    ) {
      rows.set(name, `${state.startsWith('failed') ? '* ' : ''}${name}   loaded ${state} Runs ${name}\n`);
      writeList();
      const shown = {
        NRestarts: 0,
        Result: 'success',
        ControlGroup: `/system.slice/${name}`,
        ...properties,
        Id: name,
      };
      const lines = Object.entries(shown).map(([key, value]) => `${key}=${value}\n`);
      writeFileSync(`${bin}/${name}`, `${lines.join('')}\n`);
      rmSync(`${run}/units/invocation:${name}`, { force: true });
      symlinkSync(String(invocation), `${run}/units/invocation:${name}`);
    },
    stop(name: string) {
      rows.delete(name);
      writeList();
    },
    markTransient: (name: string) => writeFileSync(`${run}/transient/${name}`, ''),
    breakBus: () => writeFileSync(`${bin}/broken`, ''),
    calls: () => readFileSync(`${bin}/calls`, 'utf8').trim().split('\n'),
  };
}
