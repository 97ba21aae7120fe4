import { log } from './log';

/** Something that was started. `stop` lets the work in hand finish. */
export interface Running {
  stop(): Promise<void>;
}

export interface Loop extends Running {
  /** Runs the work now, or once more as soon as the current pass ends. */
  wake(): void;
}

/** Repeats work without overlap: at once, then `pauseMs` after each pass. A failed pass is logged. */
export function startLoop(name: string, pauseMs: number, work: () => Promise<void>): Loop {
  let stopped = false;
  let wanted = false;
  let failing = false;
  let pass: Promise<void> | undefined;
  let timer: NodeJS.Timeout | undefined;

  async function runOnce() {
    try {
      await work();
      failing = false;
    } catch (err) {
      // One line per outage rather than one per pass.
      if (!failing) log.error({ err, loop: name }, 'background work failed and will be retried');
      failing = true;
    }
  }

  function wake() {
    wanted = true;
    if (stopped || pass) return;
    wanted = false;
    clearTimeout(timer);
    pass = runOnce().then(() => {
      pass = undefined;
      if (wanted) wake();
      else if (!stopped) timer = setTimeout(wake, pauseMs);
    });
  }

  wake();
  return {
    wake,
    async stop() {
      stopped = true;
      clearTimeout(timer);
      await pass;
    },
  };
}
