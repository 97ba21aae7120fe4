import type { TimeRange } from '@/lib/platform/range';
import type { Examine, Symptom } from '../clue';
import type { Facts } from '../facts';
import { timeliness } from '../rank/weigh';
import type { ExaminedHost, HostFigure } from '../sources/hosts';
import { countLive, examinationOf, linkTo, spanOf, type Finding, type Look } from './finding';

/** What a host is looked at for, such as its disks. */
export interface Aspect {
  what: string;
  figures: HostFigure[];
  find: (host: ExaminedHost, span: TimeRange, facts: Facts) => Finding[];
}

const list = new Intl.ListFormat('en-GB');
const MOST_NAMED = 4;

/** Those of its services whose checks failed in the span. */
function failingOn({ serviceIds }: ExaminedHost, span: TimeRange, { checks, scope }: Facts): string[] {
  return serviceIds
    .filter((id) =>
      checks.some((check) => check.serviceId === id && check.failures.some(({ ts }) => ts >= span.from)),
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
  // To a service, it is the host that is short of CPU or memory, and not the service itself.
  const kind = finding.kind === 'disk' ? 'disk' : 'host';
  const strength = finding.strength * timeliness(finding.began, symptom.began);
  const isShared = failing.length > 1 && strength >= 0.5;
  if (!isShared && finding.tells !== 'place') return { ...finding, kind };
  const names = failing.length > MOST_NAMED ? `${failing.length} services` : list.format(failing);
  const text = isShared ? `${finding.text} The host runs ${names}, which fail together.` : finding.text;
  return { ...finding, kind, tells: 'place', strength, explains: 1, text };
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
