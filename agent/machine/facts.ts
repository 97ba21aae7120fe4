import os from 'node:os';
import type { Facts } from '@/lib/hosts/frames/fields';
import type { Machine } from '../collector';
import { readIfAllowed } from './files';
import { cpuModel, instanceType } from './hardware';

/** Their addresses repeat from host to host, so they identify none. */
const CONTAINER_INTERFACE = /^(docker|br-[0-9a-f]{12}|veth|virbr|podman|cni|lx[cd]br|kube-|nodelocaldns)/;
const LINK_LOCAL = /^(fe80:|169\.254\.)/;

function systemName(root: string): string | null {
  const release = readIfAllowed(root, 'etc/os-release') ?? readIfAllowed(root, 'usr/lib/os-release') ?? '';
  const field = (key: string) =>
    new RegExp(`^${key}=(["']?)(.*?)\\1[ \\t]*$`, 'm').exec(release)?.[2]?.replace(/\\(["'$`\\])/g, '$1');
  return field('PRETTY_NAME') || [field('NAME'), field('VERSION_ID')].filter(Boolean).join(' ') || null;
}

function addresses(): string[] {
  try {
    const own = Object.entries(os.networkInterfaces())
      .flatMap(([name, entries = []]) => (CONTAINER_INTERFACE.test(name) ? [] : entries))
      .filter(({ internal, address }) => !internal && !LINK_LOCAL.test(address))
      .sort((a, b) => a.family.localeCompare(b.family));
    return [...new Set(own.map(({ address }) => address))];
  } catch {
    // A sandbox that forbids netlink sockets costs only the addresses.
    return [];
  }
}

export function readFacts({ root }: Machine): Omit<Facts, 'agentVersion' | 'everyMs'> {
  const read = (path: string) => readIfAllowed(root, path);
  return {
    // In a container, the kernel answers with the container's name.
    hostname:
      (root === '/' ? null : read('etc/hostname')?.match(/^[^#\s]+/m)?.[0]) ?? (os.hostname() || 'localhost'),
    os: systemName(root),
    kernel: read('proc/sys/kernel/osrelease') ?? os.release(),
    arch: os.machine(),
    cpuModel: cpuModel(read('proc/cpuinfo') ?? ''),
    cpus: read('proc/stat')?.match(/^cpu\d/gm)?.length ?? os.cpus().length,
    instanceType: instanceType(root),
    addresses: addresses(),
    bootId: read('proc/sys/kernel/random/boot_id'),
    uptimeSeconds: Math.floor(parseFloat(read('proc/uptime') ?? '') || os.uptime()),
  };
}
