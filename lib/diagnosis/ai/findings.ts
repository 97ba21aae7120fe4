import { createHash } from 'node:crypto';
import type { Cause, Diagnosis } from '@/lib/incidents/cause';
import { storable } from '@/lib/platform/database/storable';

const MOST_CAUSES = 3;
const MOST_OF_A_LIST = 6;
const LONGEST_SENTENCE = 500;

export const identityOf = ({ serviceId, host, kind }: Cause) => JSON.stringify([serviceId, host, kind]);

/** The same for diagnoses of one subject that differ only in their figures. */
export function gistOf(subject: string, { confidence, causes }: Diagnosis): string {
  const gist = [subject, confidence, ...causes.slice(0, MOST_CAUSES).map(identityOf)];
  return createHash('sha256').update(gist.join('\n')).digest('hex');
}

/** All that the model is given. No `<` is left in it, so quoted text cannot close the tag around it. */
export function findingsOf({ symptom, confidence, causes, ruledOut, fixes }: Diagnosis): string {
  const findings = {
    symptom: symptom?.text,
    confidence,
    causes: causes.slice(0, MOST_CAUSES).map(({ service, host, title, evidence }) => ({
      service,
      host,
      title,
      evidence: evidence.slice(0, MOST_OF_A_LIST).map(({ text }) => text),
    })),
    ruledOut: ruledOut.slice(0, MOST_OF_A_LIST),
    fixes: fixes.slice(0, MOST_OF_A_LIST),
  };
  const cut = (_key: string, value: unknown) =>
    typeof value === 'string' ? storable(value, LONGEST_SENTENCE) : value;
  return JSON.stringify(findings, cut).replaceAll('<', '\\u003c');
}
