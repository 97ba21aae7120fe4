import { carry, NoEquivalent, type Draft } from '../draft';
import { Alerts } from './alerts';
import { checkOfExternal, checksOfEndpoint, type Common } from './endpoints';
import { loadConfig } from './load';
import { maintenanceAdder } from './maintenance';
import type { Value } from './value';
import { readable, StandIns } from './variables';

const LEFT_OUT = {
  suites: "kogut's checks make one request each, and hand nothing on",
  remote: "import the other Gatus's own configuration",
  announcements: 'write them as incidents on the status page',
  security: 'kogut has its own sign-in. Since the dashboard had one, nothing is made public',
  storage: 'history is not imported',
};

function labelOf(noun: string, endpoint: Value): string {
  const { content, at } = endpoint;
  const name = content instanceof Map && endpoint.get('name').content;
  return typeof name === 'string' ? `${noun} "${readable(name)}" (${at})` : `${noun} (${at})`;
}

function remarkOnWhole(config: Value, draft: Draft): void {
  for (const [key, reason] of Object.entries(LEFT_OUT)) {
    const { isGiven, at } = config.get(key);
    if (isGiven) draft.skipped.push({ what: `${key} (${at})`, reason });
  }
  if (draft.channels.length > 0) {
    draft.changed.push({
      what: 'alerts',
      reason:
        'the failures of a threshold are tries 2 s apart, not intervals, and a recovery is always announced',
    });
  }
  if (draft.checks.some(({ shown }) => shown)) {
    draft.changed.push({
      what: 'the dashboard',
      reason: "it had no sign-in, so the endpoints' names and states are on the public status page",
    });
  }
}

/** Reads a configuration of Gatus, from a file or a folder. */
export async function readGatus(
  path: string,
  environment: Record<string, string | undefined> = process.env,
): Promise<Draft> {
  const config = await loadConfig(path, environment);
  const polled = config.get('endpoints').list();
  const external = config.get('external-endpoints').list();
  if (polled.length + external.length === 0)
    throw new Error(`${path} has no endpoints or external-endpoints`);

  const standIns = new StandIns();
  const draft: Draft = {
    checks: [],
    channels: [],
    maintenance: [],
    standIns: standIns.names,
    skipped: [],
    changed: [],
  };
  const alerts = new Alerts(config.get('alerting'), draft, standIns);
  const addMaintenance = maintenanceAdder(draft);
  const isPublic = !config.get('security').isGiven;

  function commonOf(endpoint: Value, what: string): Common {
    const [name, group] = [endpoint.get('name').text(), endpoint.get('group').text()];
    if (!name) throw new NoEquivalent('it has no name');
    const isPaused = endpoint.get('enabled').flag() === false;
    const { channels, retries, changes } = alerts.routingOf(endpoint, name, group);
    return {
      what,
      name,
      group: group || null,
      fields: { retries, paused: isPaused || undefined },
      channels,
      maintenance: addMaintenance(endpoint.get('maintenance-windows')),
      shown: isPublic && !isPaused ? { section: group || null } : undefined,
      changes,
    };
  }

  const kinds = [
    ['endpoint', polled, checksOfEndpoint],
    ['external endpoint', external, checkOfExternal],
  ] as const;
  for (const [noun, endpoints, translate] of kinds) {
    for (const endpoint of endpoints) {
      const what = labelOf(noun, endpoint);
      const checks = carry(draft.skipped, what, () =>
        translate(endpoint, standIns, () => commonOf(endpoint, what)),
      );
      draft.checks.push(...checks);
    }
  }
  addMaintenance(config.get('maintenance'), true);
  alerts.reportUnused();
  const titles = carry(
    draft.skipped,
    'ui',
    () => config.get('ui').get('header').text() || config.get('ui').get('title').text(),
  );
  if (isPublic && titles[0]) draft.statusPageTitle = titles[0];
  remarkOnWhole(config, draft);
  return draft;
}
