import type { Listener } from '../frames/fields';

const anyOf = (names: string) => new RegExp(`^(${names.trim().split(/\s+/).join('|')})(@.*)?(\\.service)?$`);

/** Parts of the system, whose ports are the system's too. */
const PLUMBING = anyOf(`
  kogut-agent systemd-.* dbus.* containerd rpcbind rpc[-.].* cups.* avahi.* chronyd? ntp.* tailscaled
  .*-guest-agent amazon-ssm-agent google-.*-agent walinuxagent do-agent droplet-agent sshd`);

/** Parts of the system that may start a user's program, or lend it their cgroup. */
const LAUNCHERS = anyOf(`
  .*getty user user-runtime-dir ssh crond? anacron atd rc-local docker podman.* snapd.* snap\\.amazon.* cloud-.*
  r?syslog.* polkit auditd udisks2 upower ModemManager NetworkManager.* networkd-dispatcher networking ifup
  wpa_supplicant dhcpcd unattended-upgrades packagekit multipathd irqbalance accounts-daemon acpid apparmor ufw
  firewalld nftables fail2ban fwupd thermald tuned smart(d|montools) lvm2-.* mdmonitor iscsid open-vm-tools
  vgauth gssproxy sssd.* kmod.* keyboard-setup console-setup setvtrgb plymouth.* blk-availability finalrd
  apport apt-daily.* logrotate man-db fstrim e2scrub.* sysstat.* uuidd haveged rngd modprobe`);

/** SSH, portmap, printing and LLMNR. */
const SYSTEM_PORTS = new Set([22, 111, 631, 5355]);

export const isSystemUnit = (name: string) => PLUMBING.test(name) || LAUNCHERS.test(name);

export function isSystemListener({ address, port, owner }: Listener): boolean {
  if (owner?.kind === 'container') return false;
  const isStubResolver = port === 53 && address.startsWith('127.0.0.5');
  return SYSTEM_PORTS.has(port) || isStubResolver || PLUMBING.test(owner?.name ?? '');
}
