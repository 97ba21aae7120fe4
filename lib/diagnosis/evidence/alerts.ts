import type { CauseKind, Evidence } from '@/lib/incidents/cause';
import type { Clue, Examine } from '../clue';
import { linkTo } from '../machine/finding';
import type { Question } from '../scope';
import { quote } from '../words/quote';

type Alert = Question['alerts'][number];

interface Telling {
  key: RegExp;
  kind: CauseKind;
  fix: string;
  link?: (alert: Alert) => Evidence['link'];
}

/** Alerts that name a cause which no other evidence sees. A rule's alert is only ever a symptom. */
const TELLINGS: Telling[] = [
  {
    key: /^expiry:/,
    kind: 'certificate',
    fix: 'Renew it now, and find out why it was not renewed in time.',
    link: ({ checkId }) => (checkId ? linkTo('Check', 'checks', checkId) : null),
  },
  {
    key: /^script-error:/,
    kind: 'errors',
    fix: "Open the error's stack trace, and mend the code that it points to.",
    link: ({ key }) => linkTo('Error', 'analytics', 'errors', key.slice('script-error:'.length)),
  },
  {
    key: /^own-network$/,
    kind: 'network',
    fix: "Check the network and the DNS resolver of kogut's own machine.",
  },
  {
    key: /^host:[^:]+:temperature$/,
    kind: 'host',
    fix: 'Check the fans and the airflow, and lower the load.',
  },
  {
    key: /^host:[^:]+:swap$/,
    kind: 'memory',
    fix: 'Restart or limit what uses the most memory, or add memory.',
  },
  {
    key: /^host:[^:]+:filling/,
    kind: 'disk',
    fix: 'Find what grows on that disk, and rotate it or grow the disk.',
  },
  {
    key: /^host:[^:]+:(restarts|health):/,
    kind: 'restarts',
    fix: 'Read the last lines that it logged, then start it again.',
  },
];

/** Below any measured clue of the same thing, which has more to say. */
const STRENGTH = 0.6;
/** A warning, such as a certificate that has days left, is not why a service is down. */
const BESIDE_WORSE = 0.1;

export const examineAlerts: Examine = ({ scope }, symptom) => {
  const { serviceId, host, alerts } = scope;
  const clues = TELLINGS.flatMap(({ key, kind, fix, link }): Clue[] => {
    const alert = alerts.find((each) => key.test(each.key));
    if (!alert) return [];
    const isOnlyTrouble = alerts.every((other) => TELLINGS.some((telling) => telling.key.test(other.key)));
    const clue: Clue = {
      serviceId,
      host,
      kind,
      tells: isOnlyTrouble ? 'place' : 'reason',
      strength:
        isOnlyTrouble && ((symptom.kind !== 'latency' && symptom.kind !== 'errors') || kind === 'errors')
          ? STRENGTH
          : BESIDE_WORSE,
      explains: null,
      began: null,
      title: `An alert says ${quote(alert.title)}`,
      evidence: {
        text: `The alert ${quote(alert.title)} is raised${alert.detail ? `: ${quote(alert.detail)}` : ''}.`,
        link: link?.(alert) ?? (host ? linkTo('Host', 'hosts', host) : null),
        sparkline: null,
      },
      fix,
    };
    return [clue];
  });
  return { clues, cleared: [], signals: alerts.length };
};
