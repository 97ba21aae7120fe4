import { hostPath } from '@/components/data/paths';
import { useLazyRead } from '@/components/data/use-read';
import { listNodes } from '@/lib/overview/hosts/contracts';
import { LinkedList } from '../host/linked-list';

export function DatabasesCard({ search }: { search?: string }) {
  const { data } = useLazyRead(listNodes, { query: { kind: 'database', search } });
  const items = (data?.nodes ?? []).map((node) => ({
    ...node,
    href: hostPath(node.name),
    note: node.trouble ?? node.engine,
  }));
  return <LinkedList title="Managed databases" items={items} />;
}
