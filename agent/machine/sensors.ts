import { existsSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { listNames, readIfAllowed } from './files';

export interface Sensor {
  name: string;
  /** Holds thousandths of a degree. */
  file: string;
  /** The folder of its chip or zone. */
  folder: string;
}

interface Chip {
  name: string;
  folder: string;
  inputs: { label: string; file: string }[];
}

/** Asking a spinning disk for its temperature can wake it, or keep it from sleeping. */
function isSpinningDisk({ name, folder }: Chip): boolean {
  if (name !== 'drivetemp') return false;
  const [disk = ''] = listNames(folder, 'device/block');
  return readIfAllowed(folder, 'device/block', disk, 'queue/rotational') !== '0';
}

function monitorChips(root: string): Chip[] {
  return listNames(root, 'sys/class/hwmon').map((entry) => {
    const folder = join(root, 'sys/class/hwmon', entry);
    const stems = listNames(folder).flatMap((file) => /^temp\d+(?=_input$)/.exec(file)?.[0] ?? []);
    const inputs = stems
      .filter((stem) => readIfAllowed(folder, `${stem}_fault`) !== '1')
      .map((stem) => ({
        label: readIfAllowed(folder, `${stem}_label`) ?? (stems.length > 1 ? stem : ''),
        file: join(folder, `${stem}_input`),
      }));
    return { name: readIfAllowed(folder, 'name') ?? entry, folder, inputs };
  });
}

function thermalZones(root: string): Chip[] {
  return listNames(root, 'sys/class/thermal')
    .filter((entry) => entry.startsWith('thermal_zone'))
    .map((entry) => {
      const folder = join(root, 'sys/class/thermal', entry);
      return {
        name: readIfAllowed(folder, 'type') ?? entry,
        folder,
        inputs: [{ label: '', file: join(folder, 'temp') }],
      };
    });
}

/** Tells twin chips apart by their devices, as hwmon's own numbers change from boot to boot. */
function deviceName({ folder }: Chip): string {
  const device = join(folder, 'device');
  return basename(existsSync(device) ? realpathSync(device) : folder);
}

export function findSensors(root: string): Sensor[] {
  const monitors = monitorChips(root);
  // Most zones also show as a hwmon chip, with underscores for hyphens.
  const zones = thermalZones(root).filter(
    (zone) => !monitors.some(({ name }) => name === zone.name.replaceAll('-', '_')),
  );
  const chips = [...monitors, ...zones].filter((chip) => !isSpinningDisk(chip));
  const uses = new Map<string, number>();
  return chips.flatMap((chip) => {
    const hasTwin = chips.some((other) => other !== chip && other.name === chip.name);
    const device = hasTwin ? deviceName(chip) : '';
    const title = device.startsWith(chip.name) ? device : `${chip.name} ${device}`.trim();
    return chip.inputs.map(({ label, file }) => {
      const name = `${title} ${label}`.trim();
      const use = (uses.get(name) ?? 0) + 1;
      uses.set(name, use);
      return { name: use > 1 ? `${name} (${use})` : name, file, folder: chip.folder };
    });
  });
}
