import { fork } from 'node:child_process';
import { once } from 'node:events';

export type Target = Awaited<ReturnType<typeof startTarget>>;

export const wallTime = () => performance.timeOrigin + performance.now();

/** A loopback server in a process of its own, which notes when each check arrives. */
export async function startTarget() {
  const child = fork(new URL('./target-process.ts', import.meta.url));
  const reply = async <T>() => ((await once(child, 'message')) as [T])[0];
  const port = await reply<number>();
  const ended = once(child, 'exit');
  return {
    urlOf: (index: number) => `http://127.0.0.1:${port}/${index}`,
    /** The times of each check's requests since the last call, by its index. */
    takeArrivals() {
      child.send('take');
      return reply<Record<string, number[]>>();
    },
    stop: async () => {
      child.kill();
      await ended;
    },
  };
}
