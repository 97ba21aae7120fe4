import type { HostAlerts } from './fields';

/** Swap is off because a healthy machine may keep it full of idle pages. */
const DEFAULTS: HostAlerts = { cpu: 90, memory: 90, swap: null, disk: 90, temperature: 90, ignoreMounts: [] };

export function thresholdsOf(host: { alerts: Partial<HostAlerts> }): HostAlerts {
  return { ...DEFAULTS, ...host.alerts };
}

/** A mount is ignored with all that is mounted below it, except that `/` stands only for itself. */
export function isIgnoredMount(mount: string, ignoreMounts: string[]): boolean {
  return ignoreMounts.some((typed) => {
    const path = typed.replace(/\/+\*?$/, '');
    return path === '' ? mount === '/' : mount === path || mount.startsWith(`${path}/`);
  });
}
