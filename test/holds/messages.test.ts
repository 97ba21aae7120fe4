import { expect, test } from 'vitest';
import { DAY, HOUR } from '@/lib/platform/duration';
import { down, START, useStory } from '../incidents/story';
import { hold } from './support';

const story = useStory();

test('an outage in a daily window is told when the wall clock ends it, in summer time too', async () => {
  // 13:00 to 15:00 in Copenhagen, which a month later is an hour earlier in UTC.
  await hold('maintenance', START, START + 2 * HOUR, { repeat: 'daily', timezone: 'Europe/Copenhagen' });
  story.skip(`${30 * DAY - HOUR}ms`);
  await down();
  await story.hears([]);
  await story.after('119m', []);
  await story.after('1m', [expect.stringMatching(/^opened: .*checkout is down/)]);
});
