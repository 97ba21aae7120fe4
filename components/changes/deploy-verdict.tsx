import { Badge } from '@/components/ui/badge';
import { Prose } from '@/components/ui/prose';
import { TextLink } from '@/components/ui/text-link';
import type { ChangeRow } from '@/lib/changes/contracts';
import type { Remark } from '@/lib/changes/verdict';

const LOOKS = {
  pending: { tone: 'neutral', label: 'Watching' },
  healthy: { tone: 'up', label: 'Healthy' },
  regressed: { tone: 'down', label: 'Regressed' },
  unknown: { tone: 'neutral', label: 'No verdict' },
} as const;

export function VerdictBadge({ change: { verdict } }: { change: Partial<Pick<ChangeRow, 'verdict'>> }) {
  return verdict && <Badge tone={LOOKS[verdict].tone}>{LOOKS[verdict].label}</Badge>;
}

function Remarks({ remarks, project }: { remarks: Remark[]; project: string }) {
  return remarks.map(({ text, path }, index) => (
    <p key={index} className="mt-1">
      <Prose text={text} />{' '}
      {path && (
        <TextLink href={path} owner={project}>
          Show
        </TextLink>
      )}
    </p>
  ));
}

/** A regression's reasons stand open, and all else is folded away. */
export function VerdictReasons({ change: { verdict, reasons, compared, project } }: { change: ChangeRow }) {
  const [open, folded] = verdict === 'regressed' ? [reasons, compared] : [[], [...reasons, ...compared]];
  return (
    <div className="text-[13px]">
      <Remarks remarks={open} project={project} />
      {folded.length > 0 && (
        <details className="mt-1 text-muted">
          <summary className="cursor-pointer py-0.5">
            {verdict === 'unknown'
              ? 'Why there is no verdict'
              : `What ${open.length > 0 ? 'else ' : ''}was compared`}
          </summary>
          <Remarks remarks={folded} project={project} />
        </details>
      )}
    </div>
  );
}
