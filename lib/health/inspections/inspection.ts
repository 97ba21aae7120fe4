import { log } from '@/lib/platform/log';
import { isFailing, worstFirst, type InspectionChart, type InspectionReport } from './fields';

export type Finding = InspectionReport['checks'][number];

export interface Inspection<Evidence> {
  name: string;
  title: string;
  /** Its verdict when no finding has data: what to connect. */
  needs: string;
  appliesTo?(evidence: Evidence): boolean;
  /** Nulls are findings that there is nothing to say about. The first speaks for a healthy inspection. */
  examine(evidence: Evidence): (Finding | null)[];
  charts(evidence: Evidence): (InspectionChart | null)[];
}

function conclude(checks: Finding[], needs: string): Pick<InspectionReport, 'status' | 'verdict'> {
  const [worst] = checks;
  if (!worst) return { status: 'unknown', verdict: needs };
  const told = isFailing(worst) ? checks.filter(isFailing).slice(0, 3) : [worst];
  return { status: worst.status, verdict: told.map(({ verdict }) => verdict).join(' ') };
}

/** The reports of the inspections that apply, worst first. One that throws spoils only its own. */
export function runInspections<Evidence>(
  inspections: Inspection<Evidence>[],
  evidence: Evidence,
  { withCharts = true } = {},
): InspectionReport[] {
  return worstFirst(
    inspections.flatMap((inspection): InspectionReport[] => {
      const { name, title } = inspection;
      try {
        if (inspection.appliesTo?.(evidence) === false) return [];
        const checks = worstFirst(inspection.examine(evidence).filter((finding) => finding !== null));
        const charts = withCharts ? inspection.charts(evidence).filter((chart) => chart !== null) : [];
        return [{ name, title, ...conclude(checks, inspection.needs), checks, charts }];
      } catch (err) {
        if (!(err instanceof UnreadEvidence)) log.error({ err, inspection: name }, 'an inspection failed');
        const verdict = "kogut could not run this inspection. The server's log says why.";
        return [{ name, title, status: 'unknown', verdict, checks: [], charts: [] }];
      }
    }),
  );
}

export class UnreadEvidence extends Error {}

/** Holds back a source's failure until an inspection asks for it. */
export function isolated<Value>(source: string, reading: Promise<Value>): Promise<() => Value> {
  return reading.then(
    (value) => () => value,
    (err: unknown) => {
      log.error({ err, source }, 'the data for an inspection could not be read');
      return () => {
        throw new UnreadEvidence();
      };
    },
  );
}
