import { forEachPaced } from '@/lib/platform/storage/pace';
import { readingPart } from '../readings';
import { historyPart, type Timed } from '../samples/history';
import { summarize } from '../samples/summary';
import { salvageSample } from './salvage';
import type { FrameTaker } from './taker';

export const takeSamples: FrameTaker = async (host, frames) => {
  const samples: Timed[] = [];
  await forEachPaced(frames, ({ ts, data }) => {
    const sample = salvageSample(data);
    if (sample) samples.push({ ts, sample });
  });
  const newest = samples.at(-1);
  if (!newest) return [];
  return [
    await historyPart(host, samples),
    readingPart({
      hostId: host.id,
      sampledAt: newest.ts,
      sample: JSON.stringify(newest.sample),
      summary: JSON.stringify(summarize(newest.sample)),
    }),
  ];
};
