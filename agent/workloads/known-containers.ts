import type { Machine } from '../collector';
import type { ContainerSummary } from './engine';

export interface KnownContainer {
  id: string;
  name: string;
  /** Of the engine that runs it. */
  socket: string;
  image: string | null;
  pid: number | null;
  /** Published TCP ports. */
  ports: { address: string; port: number; containerPort: number }[];
  addresses: string[];
}

const known = new WeakMap<Machine, KnownContainer[]>();

/** The containers that ran at the last beat. */
export function knownContainers(machine: Machine): KnownContainer[] {
  return known.get(machine) ?? [];
}

export function rememberContainers(machine: Machine, containers: KnownContainer[]): void {
  known.set(machine, containers);
}

export function networkOf({
  Ports,
  NetworkSettings,
}: ContainerSummary): Pick<KnownContainer, 'ports' | 'addresses'> {
  return {
    ports: (Ports ?? []).flatMap(({ IP, PublicPort, PrivatePort, Type }) =>
      Type === 'tcp' && PublicPort
        ? [{ address: IP || '0.0.0.0', port: PublicPort, containerPort: PrivatePort }]
        : [],
    ),
    addresses: Object.values(NetworkSettings?.Networks ?? {})
      .flatMap((network) => [network?.IPAddress ?? '', network?.GlobalIPv6Address ?? ''])
      .filter(Boolean),
  };
}
