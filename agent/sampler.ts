import type { Sample } from '@/lib/hosts/frames/fields';
import { SECOND } from '@/lib/platform/duration';
import { errorMessage } from '@/lib/platform/errors';
import type { Running } from '@/lib/platform/running';
import type { Collector, Emit } from './collector';
import { createTroubleLog } from './log';

/** Rates need two readings, so the second does not wait for the beat. */
const SECOND_SAMPLE_MS = SECOND;

/** Gives a read that never throws and never hangs. */
function guard(collector: Collector, timeoutMs: number): () => Promise<Sample> {
  const trouble = createTroubleLog(collector.name);
  const tooSlow = `gave no answer within ${timeoutMs / SECOND} s`;
  let isBusy = false;

  async function collect(signal: AbortSignal): Promise<Sample> {
    isBusy = true;
    try {
      return await collector.collect(signal);
    } finally {
      isBusy = false;
    }
  }

  function collectInTime(): Promise<Sample> {
    return new Promise((resolve, reject) => {
      if (isBusy) throw new Error(tooSlow);
      const timeout = new AbortController();
      const timer = setTimeout(() => {
        reject(new Error(tooSlow));
        timeout.abort();
      }, timeoutMs);
      collect(timeout.signal)
        .finally(() => clearTimeout(timer))
        .then(resolve, reject);
    });
  }

  return async () => {
    const part = await collectInTime().catch((error: unknown): Sample => ({
      problems: [{ source: collector.name, message: errorMessage(error).slice(0, 1000) }],
    }));
    if (part.problems?.length) trouble.failed(part.problems.map(({ message }) => message).join('; '));
    else trouble.worked();
    return part;
  };
}

/** Emits a sample of all collectors at once, and then on every beat. */
export function startSampler(
  collectors: Collector[],
  emit: Emit,
  { everyMs, timeoutMs = 5 * SECOND }: { everyMs: number; timeoutMs?: number },
): Running {
  const reads = collectors.map((collector) => guard(collector, timeoutMs));
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;

  async function beat(gapMs: number): Promise<void> {
    const at = performance.now();
    const parts = await Promise.all(reads.map((read) => read()));
    if (isStopped) return;
    const problems = parts.flatMap((part) => part.problems ?? []);
    emit('sample', Object.assign({}, ...parts, { problems }), at);
    timer = setTimeout(() => void beat(everyMs), Math.max(0, at + gapMs - performance.now()));
  }

  void beat(Math.min(everyMs, SECOND_SAMPLE_MS));
  return {
    stop() {
      isStopped = true;
      return Promise.resolve(clearTimeout(timer));
    },
  };
}
