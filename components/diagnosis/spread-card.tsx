import dynamic from 'next/dynamic';
import { servicePath } from '@/components/data/paths';
import { Card } from '@/components/ui/card';
import { StatusMark } from '@/components/ui/status-mark';
import { TextLink } from '@/components/ui/text-link';
import { ROLES, type Propagation } from './spread-roles';

const SpreadMap = dynamic(() => import('./spread-map').then((module) => module.SpreadMap));

/** The culprit, then those that call it, and so on outwards; the untouched come last. */
function inOrderOfSpread({ nodes, edges }: Propagation) {
  const reached = new Set(nodes.filter(({ role }) => role === 'culprit').map((node) => node.serviceId));
  for (const id of reached)
    for (const edge of edges) if (edge.affected && edge.toId === id) reached.add(edge.fromId);
  for (const node of nodes) if (node.role === 'affected') reached.add(node.serviceId);
  for (const node of nodes) reached.add(node.serviceId);
  return [...reached].flatMap((id) => nodes.find((node) => node.serviceId === id) ?? []);
}

export function SpreadCard({ propagation }: { propagation: Propagation }) {
  const { nodes, edges } = propagation;
  if (edges.length === 0 || nodes.every(({ role }) => role === 'normal')) return null;
  const names = new Map(nodes.map(({ serviceId, service }) => [serviceId, service]));
  return (
    <Card title="How it spread">
      <SpreadMap propagation={propagation} />
      <ol className="-mb-2 sm:not-focus-within:sr-only sm:focus-within:mt-3">
        {inOrderOfSpread(propagation).map(({ serviceId, service, role, note }) => {
          const through = edges.filter(({ fromId, affected }) => affected && fromId === serviceId);
          return (
            <li key={serviceId} className="flex gap-2.5 border-t py-2">
              <span aria-hidden className="flex h-5">
                <StatusMark status={ROLES[role].status} />
              </span>
              <div className="min-w-0 wrap-anywhere">
                <TextLink href={servicePath(service)}>{service}</TextLink> · {note}
                <p className="text-[13px] text-muted">
                  {ROLES[role].word}
                  {role === 'affected' &&
                    through.length > 0 &&
                    ` through its calls to ${through.map(({ toId }) => names.get(toId)).join(', ')}`}
                </p>
              </div>
            </li>
          );
        })}
      </ol>
    </Card>
  );
}
