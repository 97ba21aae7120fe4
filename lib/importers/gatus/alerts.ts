import { carry, NoEquivalent, type Draft } from '../draft';
import { channelFields } from './providers';
import type { Value } from './value';
import type { StandIns } from './variables';

const DEFAULT_THRESHOLD = 3;
const MOST_RETRIES = 10;

/** The first of the layers that gives a key. */
const layered = (layers: Value[]) => (key: string) =>
  layers.map((layer) => layer.get(key)).reduce((found, next) => (found.isGiven ? found : next));

interface Routing {
  channels: string[];
  retries?: number;
  changes: string[];
}

/** Makes a channel of each provider as its overrides leave it, when an endpoint first uses it. */
export class Alerts {
  private readonly keys = new Set<string>();
  /** By type and the places of the overrides. Empty for a provider that kogut lacks. */
  private readonly made = new Map<string, string[]>();
  private readonly usedTypes = new Set<string>();

  constructor(
    private readonly alerting: Value,
    private readonly draft: Draft,
    private readonly standIns: StandIns,
  ) {}

  routingOf(endpoint: Value, name: string, group: string): Routing {
    const channels = new Set<string>();
    const thresholds = new Set<number>();
    const changes = [];
    for (const alert of endpoint.get('alerts').list()) {
      const type = alert.get('type').text().toLowerCase();
      const provider = this.alerting.get(type);
      const setting = layered([alert, provider.get('default-alert')]);
      if (setting('enabled').flag() === false) continue;
      thresholds.add(setting('failure-threshold').count() ?? DEFAULT_THRESHOLD);
      const ofGroup = provider
        .get('overrides')
        .list()
        .filter((override) => override.get('group').raw().trim() === group);
      const own = alert.get('provider-override').list();
      const suffix = own.length > 0 ? name : ofGroup.length > 0 && group;
      const keys = this.channelOf(type, suffix ? `${type}-${suffix}` : type, [...own, ...ofGroup], provider);
      for (const key of keys) channels.add(key);
      if (keys.length === 0) changes.push(`its ${type} alert is left out`);
    }
    if (thresholds.size === 0) return { channels: [], changes };
    const threshold = Math.min(...thresholds, MOST_RETRIES + 1);
    if (thresholds.size > 1 || !thresholds.has(threshold))
      changes.push(`every channel hears of it at failure ${threshold}`);
    return { channels: [...channels], retries: threshold - 1, changes };
  }

  /** Call it last. */
  reportUnused(): void {
    for (const [type, { at }] of this.alerting.entries()) {
      if (this.usedTypes.has(type.toLowerCase())) continue;
      this.draft.skipped.push({
        what: `provider "${type}" (${at})`,
        reason: 'no endpoint that was carried uses it',
      });
    }
  }

  private channelOf(type: string, name: string, overrides: Value[], provider: Value): string[] {
    const id = [type, ...overrides.map(({ at }) => at)].join(' ');
    if (this.made.has(id)) return this.made.get(id)!;
    this.usedTypes.add(type);
    const what = `provider "${type}" (${(overrides[0] ?? provider).at})`;
    const keys = carry(this.draft.skipped, what, () => {
      if (!provider.isGiven) throw new NoEquivalent('an alert names it, but it is not under alerting');
      const get = layered([...overrides, provider]);
      const fields = channelFields(type, {
        get,
        text: (key, shape) => this.standIns.fill(get(key).raw().trim(), shape) || undefined,
      });
      const key = JSON.stringify(fields);
      if (!this.keys.has(key)) {
        const isInsecure = get('client').get('insecure').flag();
        const changes = isInsecure ? ["the server's certificate is verified, despite client.insecure"] : [];
        if (fields.kind === 'email' && !fields.secret)
          changes.push('it requires TLS; for a relay without it, set tls to none');
        this.keys.add(key);
        this.draft.channels.push({ key, what, name, fields, changes });
      }
      return key;
    });
    this.made.set(id, keys);
    return keys;
  }
}
