export interface Mount {
  mount: string;
  device: string;
  type: string;
  /** Equal for all mounts of one file system. */
  identity: string;
  /** False for a bind mount of a folder, and for a subvolume. */
  isWhole: boolean;
}

const REMOTE =
  /^(nfs4?|cifs|smb3|ceph|lustre|beegfs|gpfs|9p|virtiofs|vboxsf|fuse\.(glusterfs|sshfs|ceph-fuse|juicefs))$/;
const POOLED = /^(zfs|ubifs|fuse\.mergerfs)$/;
/** Always full, by design. */
const IMAGE = /^(squashfs|erofs|iso9660|udf|cramfs)$/;
const OF_CONTAINERS = [
  /^\/var\/lib\/(docker\/(zfs|btrfs|devicemapper|overlay2|containers)|containers\/storage\/[^/]+|kubelet\/(pods|plugins))\//,
  /^\/run\/(docker|containerd|k3s)\//,
  /^\/etc\/(hosts|hostname|resolv\.conf)$/,
  /^\/(proc|sys|dev)\//,
];

/** Whether asking about it waits for a server or a process, which may never answer. */
export function mayHang({ type }: Mount): boolean {
  return REMOTE.test(type) || type.startsWith('fuse');
}

function unescape(field: string): string {
  return field.replace(/\\([0-7]{3})/g, (_, octal: string) => String.fromCharCode(parseInt(octal, 8)));
}

function parseMount(line: string): Mount[] {
  const fields = line.split(' ');
  const [, , number, folder, mount] = fields;
  const separator = fields.indexOf('-', 6);
  const [type, source] = fields.slice(separator + 1);
  if (separator < 0 || !number || !mount || !type) return [];
  const device = unescape(source || type);
  const identity = type === 'btrfs' ? device : number;
  return [{ mount: unescape(mount), device, type, identity, isWhole: folder === '/' }];
}

function holdsData({ mount, device, type }: Mount): boolean {
  if (mount === '/') return true;
  if (IMAGE.test(type) || OF_CONTAINERS.some((place) => place.test(mount))) return false;
  const isSnapshot = type === 'zfs' && device.includes('@');
  return !isSnapshot && (device.startsWith('/dev/') || REMOTE.test(type) || POOLED.test(type));
}

function byPreference(a: Mount, b: Mount): number {
  return (
    Number(b.mount === '/') - Number(a.mount === '/') ||
    Number(b.isWhole) - Number(a.isWhole) ||
    a.mount.length - b.mount.length
  );
}

/** Each file system that can fill, once. Read-only ones count: the unit's sandbox makes them all so. */
export function diskMounts(mountinfo: string): Mount[] {
  const mounts = mountinfo.split('\n').flatMap(parseMount);
  // A later mount covers an earlier one at the same place.
  const visible = new Map(mounts.map((entry) => [entry.mount, entry]));
  const chosen = new Map<string, Mount>();
  for (const entry of [...visible.values()].filter(holdsData).sort(byPreference)) {
    if (!chosen.has(entry.identity)) chosen.set(entry.identity, entry);
  }
  return [...chosen.values()];
}
