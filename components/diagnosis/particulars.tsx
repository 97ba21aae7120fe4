import type { ReactNode } from 'react';
import { Prose } from '@/components/ui/prose';
import type { Cause, Diagnosis } from '@/lib/incidents/cause';
import { EvidenceList } from './evidence-list';

function Fold({ title, open, children }: { title: string; open?: boolean; children: ReactNode }) {
  return (
    <details open={open} className="border-t">
      <summary className="cursor-pointer py-2 font-medium">{title}</summary>
      <div className="space-y-2 pb-3 wrap-anywhere">{children}</div>
    </details>
  );
}

function Sentences({ texts }: { texts: string[] }) {
  return (
    <ul className="list-disc space-y-1 pl-5">
      {texts.map((text) => (
        <li key={text}>
          <Prose text={text} />
        </li>
      ))}
    </ul>
  );
}

function Candidate({ cause: { title, score, evidence } }: { cause: Cause }) {
  return (
    <div className="border-l-2 pl-3">
      <p className="pb-2">
        <Prose text={title} /> <span className="text-muted tabular-nums">· score {score.toFixed(2)}</span>
      </p>
      <EvidenceList evidence={evidence} />
    </div>
  );
}

/** What a reader wants only after the verdict. */
export function Particulars({ diagnosis }: { diagnosis: Diagnosis }) {
  const { rootCause, symptom, causes, fixes, ruledOut, blindSpots, explanation, prose, confidence } =
    diagnosis;
  const shown = rootCause === null ? 0 : 1;
  const [others, steps] = [causes.slice(shown), fixes.slice(shown)];
  const isUnsure = symptom !== null && (rootCause === null || confidence === 'thin');
  return (
    <>
      {ruledOut.length > 0 && (
        <details className="group border-t text-muted">
          <summary className="cursor-pointer truncate py-2">
            Ruled out ({ruledOut.length})
            <span className="group-open:hidden">
              : <Prose text={ruledOut.join('; ')} />
            </span>
          </summary>
          <div className="pb-3 wrap-anywhere">
            <Sentences texts={ruledOut} />
          </div>
        </details>
      )}
      {prose && (
        <Fold title={`In the words of a model (${prose.model})`} open>
          <p className="whitespace-pre-line">{prose.text}</p>
          <p className="text-[13px] text-muted">
            It only rewords the findings above, and may get them wrong.
          </p>
        </Fold>
      )}
      <Fold title="Explanation">
        <p className="whitespace-pre-line">
          <Prose text={explanation} />
        </p>
      </Fold>
      {steps.length > 0 && (
        <Fold title={`${shown ? 'What else to do' : 'What to do'} (${steps.length})`} open={!shown}>
          <Sentences texts={steps} />
        </Fold>
      )}
      {others.length > 0 && (
        <Fold title={`${shown ? 'Other candidates' : 'Weak leads'} (${others.length})`} open={!shown}>
          {others.map((cause, index) => (
            <Candidate key={index} cause={cause} />
          ))}
        </Fold>
      )}
      {blindSpots.length > 0 && (
        <Fold title={`What kogut could not see (${blindSpots.length})`} open={isUnsure}>
          <Sentences texts={blindSpots} />
        </Fold>
      )}
    </>
  );
}
