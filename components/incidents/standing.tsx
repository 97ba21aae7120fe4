import { incidentPath } from '@/components/data/paths';
import { countOf } from '@/components/ui/format-number';
import { TextLink } from '@/components/ui/text-link';
import { Time } from '@/components/ui/time';
import type { IncidentRow } from '@/lib/incidents/contracts';

const HOLD_WORDS = { silence: 'silenced', maintenance: 'in maintenance' };

/** Continues a line with whatever decides who hears of an incident. */
export function Standing({
  incident: { explains, partOf, heldBy, acknowledgedBy },
}: {
  incident: IncidentRow;
}) {
  return (
    <>
      {explains > 0 && ` · ${countOf(explains, 'service')} behind it`}
      {partOf && (
        <>
          {' '}
          · part of <TextLink href={incidentPath(partOf)}>an outage upstream</TextLink>
        </>
      )}
      {heldBy && (
        <>
          {' '}
          · {HOLD_WORDS[heldBy.kind]} until <Time at={heldBy.until} />
        </>
      )}
      {acknowledgedBy && ` · acknowledged by ${acknowledgedBy}`}
    </>
  );
}
