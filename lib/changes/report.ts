import { MINUTE } from '@/lib/platform/duration';
import type { changes } from './schema';

export type Change = typeof changes.$inferSelect;

type Particulars =
  'host' | 'version' | 'url' | 'by' | 'commit' | 'ref' | 'vercelProject' | 'vercelDeployment' | 'watchMs';

/** One sender's word of a deploy or a change. Several may tell of the same one. */
export interface Report extends Pick<Change, 'ts' | 'kind' | 'title'>, Partial<Pick<Change, Particulars>> {
  /** Such as one workflow. A webhook's sender tells of each deploy in one event. */
  sender: string;
  /** The same in every delivery of this report. */
  event: string;
}

/** The API's calls have no id, so only time tells a retry from a redeploy. */
export const API = 'api';

const RETRY_MS = 10 * MINUTE;
const OTHER_SENDER_MS = 60 * MINUTE;
const SHORT_COMMIT = 7;
/** A commit, or the id of a Vercel deployment. Its start is enough in a title. */
const LONG_ID = /^([\da-f]{7})[\da-f]{33}$|^(dpl_\w{9})\w{15,}$/i;

export function deployOf(version: string): Pick<Report, 'kind' | 'title' | 'version'> {
  const short = version.replace(LONG_ID, '$1$2');
  return { kind: 'deploy', title: `Deploy ${short}`, version };
}

function isNamedBy({ version, ref, commit }: Change | Report, name?: string | null): boolean {
  if (!name) return false;
  const startsCommit = name.length >= SHORT_COMMIT && commit?.startsWith(name.toLowerCase());
  return startsCommit || name === version || name === ref;
}

function isAlike(change: Change, report: Report): boolean {
  if (!report.version) return change.title === report.title && change.kind === report.kind;
  if (change.vercelDeployment && change.vercelProject === report.vercelProject)
    return change.vercelDeployment === report.vercelDeployment;
  return isNamedBy(change, report.version) || isNamedBy(report, change.version);
}

/** Whether a new event tells of the change next to it in time, and not of a redeploy. */
export function tellsOf(report: Report, neighbour: Change): boolean {
  if (!isAlike(neighbour, report)) return false;
  const gap = Math.min(Math.abs(report.ts - neighbour.ts), Math.abs(report.ts - neighbour.lastToldAt));
  if (!neighbour.senders.includes(report.sender)) return gap <= OTHER_SENDER_MS;
  return report.sender === API && gap <= RETRY_MS;
}
