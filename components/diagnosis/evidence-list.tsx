import { Sparkline } from '@/components/charts/sparkline';
import { Prose } from '@/components/ui/prose';
import { TextLink } from '@/components/ui/text-link';
import type { Evidence } from '@/lib/incidents/cause';

/** A browser reads `//` and `/\` as the start of another host. */
const PANEL_PATH = /^\/(?![/\\])\S*$/;

const hasShape = (values: (number | null)[]) => values.filter((value) => value !== null).length > 1;

export function EvidenceList({ evidence, isClaimed }: { evidence: Evidence[]; isClaimed?: boolean }) {
  return (
    <ul>
      {evidence.map(({ text, link, sparkline }, index) => (
        <li key={index} className="flex flex-wrap items-center gap-x-4 gap-y-1 border-t py-2">
          <p className="min-w-0 flex-1 basis-72 wrap-anywhere">
            <Prose text={text} />
          </p>
          {sparkline && hasShape(sparkline) && (
            <Sparkline values={sparkline} color={isClaimed ? 'stroke-down' : undefined} />
          )}
          <span className="sm:min-w-16 sm:text-right">
            {link && PANEL_PATH.test(link.path) && <TextLink href={link.path}>{link.label}</TextLink>}
          </span>
        </li>
      ))}
    </ul>
  );
}
