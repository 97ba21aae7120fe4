import fs from 'node:fs/promises';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { diskMounts } from '@/agent/machine/mounts';
import { machineOf } from './machine-tree';

const STATS = { bsize: 4096, blocks: 1000, bfree: 300, bavail: 250, files: 80, ffree: 60 };

/** Each line is a device number, the mounted folder, the mount point, the type and the source. */
function mountinfo(...lines) {
  return lines
    .map((line, id) => {
      const [number, folder, mount, type, source] = line.split(' ');
      return `${id + 20} 1 ${number} ${folder} ${mount} ro,relatime shared:1 master:2 - ${type} ${source} rw`;
    })
    .join('\n');
}

function machineWith(lines, answer) {
  const { read, root } = machineOf({ 'proc/1/mountinfo': mountinfo(...lines) });
  const statfs = vi.spyOn(fs, 'statfs').mockImplementation(async (path) => answer(path.slice(root.length)));
  return { statfs, read: () => read('disks') };
}

const mounts = (disks) => disks.map(({ mount }) => mount);

test('each file system that can fill is listed once', () => {
  const info = mountinfo(
    '8:2 /srv /b ext4 /dev/sda2',
    '0:30 /@ / btrfs /dev/sda1',
    '0:31 /@home /home btrfs /dev/sda1',
    '8:2 / /mnt/my\\040data ext4 /dev/sda2',
    '0:5 / /proc proc proc',
    '0:6 / /run tmpfs tmpfs',
    '7:0 / /snap/core/1 squashfs /dev/loop0',
    '0:40 / /var/lib/docker/overlay2/a/merged overlay overlay',
    '0:41 / /var/lib/docker/zfs/graph/a zfs tank/a',
    '8:3 / /var/lib/docker xfs /dev/sda3',
    '0:42 / /tank zfs tank',
    '0:43 / /tank/.zfs/snapshot/old zfs tank@old',
    '0:44 / /nas autofs systemd-1',
    '0:45 / /nas nfs4 nas:/export',
    '8:4 / /covered ext4 /dev/sda4',
    '0:46 / /covered tmpfs tmpfs',
  );
  expect(mounts(diskMounts(info))).toEqual(['/', '/nas', '/tank', '/mnt/my data', '/var/lib/docker']);
});

test("a container's root is listed, and the files bound into it are not", () => {
  const info = mountinfo(
    '0:50 / / overlay overlay',
    '8:1 /var/lib/docker/containers/a/hosts /etc/hosts ext4 /dev/sda1',
  );
  expect(mounts(diskMounts(info))).toEqual(['/']);
});

test('any mount name survives, among any damaged lines', () => {
  const name = fc.string({ unit: fc.constantFrom(...' \t\n\\-040ż') });
  fc.assert(
    fc.property(name, fc.string(), (text, damaged) => {
      const escaped = text.replace(
        /[ \t\n\\]/g,
        (sign) => `\\${sign.charCodeAt(0).toString(8).padStart(3, '0')}`,
      );
      const info = `${damaged}\n${mountinfo(`8:1 / /mnt/${escaped} ext4 /dev/sda1`)}\n`;
      expect(mounts(diskMounts(info))).toEqual([`/mnt/${text}`]);
    }),
    { seed: 7 },
  );
});

test('reserved blocks are neither used nor available, and inodes may be absent', async () => {
  const { read } = machineWith(['8:1 / / ext4 /dev/sda1', '8:2 / /boot vfat /dev/sda2'], (mount) =>
    mount === '/' ? STATS : { ...STATS, files: 0, ffree: 0 },
  );
  const sizes = { size: 4_096_000, used: 700 * 4096, available: 250 * 4096 };
  expect(await read()).toEqual({
    disks: [
      { mount: '/', device: '/dev/sda1', type: 'ext4', ...sizes, inodes: 80, inodesUsed: 20 },
      { mount: '/boot', device: '/dev/sda2', type: 'vfat', ...sizes, inodes: null, inodesUsed: null },
    ],
  });
});

test('a disk that fails is named, and the others still count', async () => {
  const { read } = machineWith(['8:1 / / ext4 /dev/sda1', '8:2 / /bad ext4 /dev/sda2'], (mount) =>
    mount === '/' ? STATS : Promise.reject(Object.assign(new Error('i/o error'), { code: 'EIO' })),
  );
  expect(await read()).toMatchObject({
    disks: [{ mount: '/' }],
    problems: [{ message: 'Cannot measure /bad (EIO).' }],
  });
});

test('hung mounts hold two threads at most, hide no local disk, and come back', async () => {
  let recover;
  const outage = new Promise((resolve) => (recover = () => resolve(STATS)));
  const remote = [
    '0:1 / /a nfs one:/a',
    '0:2 / /b nfs one:/b',
    '0:3 / /c cifs //well/c',
    '0:4 / /d nfs two:/d',
  ];
  const lines = [...remote, '0:5 / /e nfs three:/e', '8:1 / /local ext4 /dev/sda1'];
  const { read, statfs } = machineWith(lines, (mount) => (['/local', '/c'].includes(mount) ? STATS : outage));
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });

  const first = read();
  await vi.advanceTimersByTimeAsync(2000);
  expect(mounts((await first).disks)).toEqual(['/c', '/local']);
  expect((await first).problems[0].message).toContain('/a (it does not answer)');
  expect(mounts((await read()).disks)).toEqual(['/local']);
  expect(statfs.mock.calls.filter(([path]) => /\/[abde]$/.test(path))).toHaveLength(2);

  recover();
  await vi.advanceTimersByTimeAsync(0);
  expect((await read()).disks).toHaveLength(6);
});
