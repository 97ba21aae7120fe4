import type { TimeRange } from '@/lib/platform/range';
import { sumTallies } from '@/lib/traces/rollups/tally';
import type { Examine, Symptom } from '../clue';
import type { Facts } from '../facts';
import { timeliness } from '../rank/weigh';
import type { ExaminedHost, HostFigure } from '../sources/hosts';
import { talliesOf } from '../symptom/requests';
import { countLive, examinationOf, linkTo, spanOf, type Finding, type Look } from './finding';

/** What a host is looked at for, such as its disks. */
export interface Aspect {
  what: string;
  figures: HostFigure[];
  find: (host: ExaminedHost, span: TimeRange, facts: Facts) => Finding[];
}

const list = new Intl.ListFormat('en-GB');
const MOST_NAMED = 4;
const MISFIT = 0.25;
const FEWEST_REQUESTS = 10;
const SLOWER = 1.3;

/** A host without CPU to spare slows everything on it, and does nothing else. */
function slowsAll({ serviceIds }: ExaminedHost, facts: Facts, { kind, began }: Symptom): boolean {
  if (kind === 'silence' || kind === 'resource') return false;
  const slowed = serviceIds.flatMap((id) => {
    const tallies = talliesOf(facts, id);
    const before = sumTallies(tallies.filter(({ to }) => to <= began));
    const during = sumTallies(tallies.filter(({ to }) => to > began));
    if (Math.min(before.count, during.count) < FEWEST_REQUESTS) return [];
    return during.latency.percentileMs(75)! >= SLOWER * before.latency.percentileMs(75)!;
  });
  return slowed.length === 0 ? kind !== 'errors' : slowed.filter(Boolean).length >= 0.75 * slowed.length;
}

/** Those of its services whose checks failed in the span. */
function failingOn({ serviceIds }: ExaminedHost, span: TimeRange, { checks, scope }: Facts): string[] {
  return serviceIds
    .filter((id) =>
      checks.some(
        (check) =>
          check.serviceId === id &&
          check.kind !== 'heartbeat' &&
          check.failures.some(({ ts }) => ts >= span.from),
      ),
    )
    .map((id) => scope.candidates.get(id)!.name);
}

/** Trouble of a host is the place when the host is the subject, or when it accounts for several services at once. */
function placed(
  finding: Finding,
  host: ExaminedHost,
  span: TimeRange,
  facts: Facts,
  symptom: Symptom,
): Finding {
  if (facts.scope.host === host.name && symptom.kind !== 'unclear') return { ...finding, tells: 'place' };
  const failing = failingOn(host, span, facts);
  const fitting = finding.strength * (finding.kind === 'cpu' && !slowsAll(host, facts, symptom) ? MISFIT : 1);
  const strength = fitting * timeliness(finding.began, symptom.began);
  const isShared = failing.length > 1 && strength >= 0.5;
  if (!isShared && finding.tells !== 'place') return { ...finding, strength: fitting };
  const names = failing.length > MOST_NAMED ? `${failing.length} services` : list.format(failing);
  const text = isShared ? `${finding.text} The host runs ${names}, which fail together.` : finding.text;
  return { ...finding, tells: 'place', strength, explains: 1, text };
}

export function examineHosts(aspects: Aspect[]): Examine {
  return (facts, symptom) => {
    const span = spanOf(facts.scope, symptom);
    const looks = facts.hosts.flatMap((host) =>
      aspects.map(({ what, figures, find }): Look => ({
        place: {
          serviceId: null,
          host: host.name,
          name: host.name,
          link: linkTo('Host', 'hosts', host.name),
        },
        what,
        signals: countLive(span, ...figures.map((figure) => host.lines[figure])),
        findings: find(host, span, facts).map((finding) => placed(finding, host, span, facts, symptom)),
      })),
    );
    return examinationOf(facts.scope, looks);
  };
}
