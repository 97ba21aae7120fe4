import { describeDuration, HOUR } from '@/lib/platform/duration';
import type { ServiceEvidence } from '../evidence/services';
import { judgeHighest, judgeOomKills } from '../findings';
import type { Finding, Inspection } from '../inspection';
import { findLeak, findSurge, LEAK_HISTORY_MS } from '../leak';
import { chartOf, current, latestOf, sharesOf, since, WINDOW_MS } from '../lines';
import { bytes, percent } from '../wording';

/** Each running instance's memory since it last started. */
function livesOf({ lines }: ServiceEvidence) {
  const starts = [...lines('restarts'), ...lines('starts')];
  return current(lines('memory')).map((line) => {
    const started = starts.find(({ name }) => name === line.name)?.points.findLast(([, count]) => count > 0);
    return { ...line, points: since(line.points, started?.[0] ?? 0) };
  });
}

function judgeSurge(service: ServiceEvidence): Finding[] {
  return livesOf(service).flatMap(({ name, points }) => {
    const surge = findSurge(points);
    if (!surge) return [];
    const verdict = `${name} has shot up from ${bytes(surge.from)} to ${bytes(surge.to)}, which may be a leak.`;
    return { title: 'Surge', status: 'warning', verdict };
  });
}

function worstLeak(service: ServiceEvidence) {
  const leaks = livesOf(service).flatMap((line) => {
    const leak = findLeak(line.points);
    return leak ? { ...leak, line } : [];
  });
  return leaks.sort((a, b) => b.bytesPerHour - a.bytesPerHour)[0];
}

function judgeLeak(service: ServiceEvidence): Finding | null {
  if (current(service.lines('memory')).length === 0) return null;
  const leak = worstLeak(service);
  if (!leak) return { title: 'Leak', status: 'ok', verdict: 'No steady growth shows.' };
  const { line, bytesPerHour, overMs } = leak;
  const [share] = sharesOf(
    [line],
    service.lines('memoryLimit').filter(({ name }) => name === line.name),
  );
  const leftBytes = share ? latestOf(line) * (100 / latestOf(share) - 1) : 0;
  const end =
    leftBytes > 0
      ? ` At this pace it reaches its limit in ${describeDuration((leftBytes / bytesPerHour) * HOUR)}.`
      : '';
  const verdict = `${line.name} seems to leak memory: it has grown by ${bytes(bytesPerHour)} an hour for ${describeDuration(overMs)}.${end}`;
  return { title: 'Leak', status: 'warning', verdict };
}

export const memory: Inspection<ServiceEvidence> = {
  name: 'memory',
  title: 'Memory',
  needs:
    'Run the agent on its host and list that in `hosts`, or send `process.memory.usage` with OpenTelemetry.',
  appliesTo: ({ isOwn }) => isOwn,
  examine(service) {
    const used = service.lines('memory');
    return [
      judgeHighest('Use', used, {}, (name, size) => `${name} uses ${bytes(size)}.`, latestOf),
      judgeLeak(service),
      ...judgeSurge(service),
      judgeHighest(
        'Limit',
        sharesOf(used, service.lines('memoryLimit')),
        { warning: 90 },
        (name, share) => `${name} is at ${percent(share)} of its memory limit.`,
        latestOf,
      ),
      judgeOomKills(service.lines('oomKills')),
    ];
  },
  charts(service) {
    const limits = current(service.lines('memoryLimit')).map(latestOf);
    const threshold = limits.length > 0 ? Math.min(...limits) : null;
    const windowMs = (worstLeak(service)?.overMs ?? 0) > WINDOW_MS ? LEAK_HISTORY_MS : WINDOW_MS;
    return [chartOf('Memory', 'bytes', service.lines('memory'), { threshold, windowMs })];
  },
};
