import type { DeployVerdict, Remark } from '@/lib/changes/verdict';
import { describeDuration } from '@/lib/platform/duration';
import { isWorse, type Finding } from './finding';
import type { Watch } from './watch';

export interface Judgement {
  verdict: DeployVerdict;
  reasons: Remark[];
  compared: Remark[];
}

const PENDING: Judgement = { verdict: 'pending', reasons: [], compared: [] };
const TOO_LITTLE =
  'There is too little data from before and after this deploy. Give the service a check, send its traces or logs, or tie a site to it.';

const remarkOf = ({ aspect, text, path }: Remark): Remark => ({ aspect, text, path });
const aboutData = (text: string): Remark => ({ aspect: 'data', text, path: null });
/** A broken service may well use little CPU and memory. */
const vouches = ({ outcome, aspect }: Finding) =>
  outcome === 'fine' && aspect !== 'cpu' && aspect !== 'memory';

export function decide({ ts, stage, cutBy }: Watch, findings: Finding[]): Judgement {
  const judgement = (verdict: DeployVerdict, reasons: Remark[]): Judgement => ({
    verdict,
    reasons: reasons.map(remarkOf),
    compared: findings.filter((finding) => !reasons.includes(finding)).map(remarkOf),
  });
  const worse = findings.filter(isWorse);
  if (worse.some(({ outcome }) => outcome === 'clear' || (stage !== 'early' && !cutBy)))
    return judgement('regressed', worse);
  if (stage === 'early') return PENDING;

  const doubts = findings.filter(({ outcome }) => outcome === 'unsettled');
  if (cutBy) {
    const cut = `${cutBy.title} followed after ${describeDuration(cutBy.ts - ts)}, before this one could be judged.`;
    return judgement('unknown', [aboutData(cut), ...worse, ...doubts]);
  }
  if (doubts.length === 0 && findings.some(vouches)) return judgement('healthy', []);
  if (stage === 'due' && doubts.length > 0) return PENDING;
  return judgement('unknown', doubts.length > 0 ? doubts : [aboutData(TOO_LITTLE)]);
}
