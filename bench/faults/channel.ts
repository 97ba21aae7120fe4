import { SECOND } from '@/lib/platform/duration';
import { judgeOutages, playOutage, untilHeard } from './outages';
import { withRig } from './rig';
import { broken } from './until';
import { serviceOf } from './world';

// More than one destination takes at once.
const OUTAGES = 10;

/** One of two channels accepts connections and never answers, through ten outages. */
export function hangChannel(): Promise<string[]> {
  return withRig({ checks: OUTAGES, channels: ['ops', 'stuck'] }, async (rig) => {
    const { world } = rig;
    const services = Array.from({ length: OUTAGES }, (_, index) => serviceOf(index));
    const began = performance.now();
    world.hanging.add('stuck');
    const outages = await Promise.all(services.map((service) => playOutage(world, service)));
    const slowestMs = Math.max(...outages.flatMap((each) => Object.values(each)));
    const gapMs = world.longestGapMs(began);
    world.hanging.clear();
    const waits = await Promise.all(
      services.map((service) => untilHeard(world, service, 'resolved', 'stuck')),
    );
    console.log(
      `the other channel had each message within ${slowestMs} ms; runs were at most ${gapMs} ms apart`,
    );
    console.log(`once it answered again, the hung one had all within ${Math.max(...waits)} ms`);
    return [
      ...broken({
        'the other channel is told within 10 s': slowestMs < 10 * SECOND,
        'checks stay on time': gapMs < 2 * SECOND,
      }),
      ...(await judgeOutages(rig, services)),
      ...(await judgeOutages(rig, services, 'stuck')),
    ];
  });
}
