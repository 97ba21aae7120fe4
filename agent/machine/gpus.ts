import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Sample } from '@/lib/hosts/frames/fields';
import type { Collector } from '../collector';
import { round } from './rates';

const TIMEOUT_SECONDS = 4;
const MEBIBYTE = 2 ** 20;
/** The name comes last, as it may hold commas. */
const QUERY = [
  '--query-gpu=index,utilization.gpu,memory.used,memory.total,temperature.gpu,power.draw,name',
  '--format=csv,noheader,nounits',
];

/** Null for `[N/A]`, `[Not Supported]` and the like. */
function amount(field = '', unit = 1): number | null {
  return /^\d+(\.\d+)?$/.test(field) ? round(Number(field) * unit, 1) : null;
}

function parseGpus(output: string): NonNullable<Sample['gpus']> {
  return output.split('\n').flatMap((line) => {
    const [index = '', busy, used, size, celsius, watts, ...name] = line.trim().split(', ');
    if (!/^\d+$/.test(index) || name.length === 0) return [];
    return {
      index: Number(index),
      name: name.join(', '),
      busy: amount(busy),
      memoryUsed: amount(used, MEBIBYTE),
      memorySize: amount(size, MEBIBYTE),
      celsius: amount(celsius),
      watts: amount(watts),
    };
  });
}

/** Looking is far cheaper than a spawn that fails. */
function findProgram(): string | undefined {
  return (process.env.PATH ?? '')
    .split(delimiter)
    .map((folder) => join(folder, 'nvidia-smi'))
    .find((file) => isAbsolute(file) && existsSync(file));
}

export function gpuCollector(): Collector {
  let isRunning = false;
  return {
    name: 'gpus',
    collect() {
      const program = findProgram();
      if (!program) return {};
      // One that is stuck in the driver outlives even SIGKILL, and must not be joined by more.
      if (isRunning)
        throw new Error('nvidia-smi has not ended since an earlier reading. Check the NVIDIA driver.');
      return new Promise((resolve) => {
        const { PATH, LD_LIBRARY_PATH, NODE_ENV } = process.env;
        const env = { PATH, LD_LIBRARY_PATH, NODE_ENV };
        execFile(
          program,
          QUERY,
          { env, timeout: TIMEOUT_SECONDS * 1000, killSignal: 'SIGKILL' },
          (error, out, err) => {
            isRunning = false;
            // With one GPU lost it fails, yet still lists the others.
            const gpus = parseGpus(out);
            if (!error) return resolve({ gpus });
            const complaint =
              `${err}\n${out}`.split('\n').find((line) => /^\D/.test(line)) ?? `it ended with ${error.code}`;
            const reason = error.killed ? `no answer in ${TIMEOUT_SECONDS} s` : complaint.slice(0, 500);
            const problems = [
              { source: 'gpus', message: `Check the NVIDIA driver. nvidia-smi failed: ${reason}` },
            ];
            resolve(gpus.length > 0 ? { gpus, problems } : { problems });
          },
        );
        isRunning = true;
      });
    },
  };
}
