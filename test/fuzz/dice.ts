import { createHash } from 'node:crypto';

/** `FUZZ_ROUNDS` multiplies the work, and `FUZZ_SEED` picks other inputs. */
export const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 1);
const SEED = process.env.FUZZ_SEED ?? '1';

/** Each subject has its own sequence, so that it fails alike when it is run alone. */
export function diceFor(subject: string) {
  let [block, at, blocks] = [Buffer.alloc(0), 0, 0];
  function below(limit: number): number {
    if (at === block.length)
      [block, at] = [createHash('sha512').update(`${SEED} ${subject} ${blocks++}`).digest(), 0];
    return block.readUInt32LE((at += 4) - 4) % Math.max(1, limit);
  }
  return { below, oneIn: (count: number) => below(count) === 0, pick: (items) => items[below(items.length)] };
}
