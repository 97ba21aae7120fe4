import type { PageProps } from '@/components/data/page-query';
import { nameInPath } from '@/components/data/paths';
import { prefetch, Prefetched } from '@/components/data/prefetch';
import { getHost } from '@/lib/hosts/contracts';
import { hostRangeOf } from '../host/detail';
import { KINDS, usageInput, type Kind } from './kinds';
import { WorkloadScreen } from './workload-screen';

export function workloadPage(kind: Kind) {
  return async function WorkloadPage({
    params,
    searchParams,
  }: PageProps<{ name: string; workload: string }>) {
    const path = await params;
    const [hostName, name] = [nameInPath(path.name), nameInPath(path.workload)];
    const range = hostRangeOf(await searchParams);
    const host = await prefetch(getHost, { params: { name: hostName }, query: range });
    const usage = await prefetch(KINDS[kind].usage, usageInput(kind, hostName, name, range));
    return (
      <Prefetched reads={[host, usage]}>
        <WorkloadScreen {...{ kind, hostName, name, range }} />
      </Prefetched>
    );
  };
}
