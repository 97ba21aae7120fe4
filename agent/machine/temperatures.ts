import { readFile } from 'node:fs/promises';
import type { Collector, Machine } from '../collector';
import { readIfAllowed } from './files';
import { round } from './rates';
import { findSensors, type Sensor } from './sensors';

const SEARCH_EVERY_MS = 300_000;

/** An input with nothing wired to it reads 0, or an end of its range such as -128, 127 or 255. */
function isPlausible(celsius: number): boolean {
  return celsius > -40 && celsius < 127 && celsius !== 0;
}

export function temperatureCollector({ root }: Machine): Collector {
  let sensors: Sensor[] = [];
  let searchedAt = -Infinity;
  return {
    name: 'temperatures',
    async collect(signal) {
      if (performance.now() - searchedAt > SEARCH_EVERY_MS) {
        sensors = findSensors(root);
        searchedAt = performance.now();
      }
      const temperatures = [];
      // These reads go to the hardware and can be slow, so they take one thread, in turn.
      for (const { name, file, folder } of sensors) {
        signal.throwIfAborted();
        if (readIfAllowed(folder, 'device/power/runtime_status') === 'suspended') continue;
        const celsius = round(Number(await readFile(file, 'utf8').catch(() => NaN)) / 1000, 1);
        if (isPlausible(celsius)) temperatures.push({ sensor: name, celsius });
      }
      return temperatures.length > 0 ? { temperatures } : {};
    },
  };
}
