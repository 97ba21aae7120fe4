import { now } from '@/lib/platform/clock';
import type { Database } from '@/lib/platform/database/client';
import { ensureServices } from '@/lib/services/ensure';
import type { Category } from '@/lib/services/fields';
import { recordTraits, type Sighting } from '@/lib/services/record-traits';
import { namesFor } from '@/lib/services/telemetry/names';
import type { PeerNode } from './peer-node';
import { readCheckedPlaces, type Checked } from './places';

const MOST_NODES = 1000;

interface Entry {
  id: string;
  name: string;
  environment: string | null;
  category: Category;
  /** Whether it sends telemetry itself. */
  sends: boolean;
  /** Whether it was made for a peer. */
  isNode: boolean;
}

const nameIn = (name: string, environment: string | null) =>
  namesFor(name, [], environment).next().value as string;

/** Finds the service that a peer is, or makes one. The transaction must hold the project's roster lock. */
export class Directory {
  created = false;
  private readonly byId = new Map<string, Entry>();
  private readonly byName = new Map<string, Entry>();
  private checked = new Map<string, Checked[]>();
  private readonly sightings: Sighting[] = [];
  private room = MOST_NODES;

  constructor(
    private readonly tx: Database,
    private readonly projectId: string,
  ) {}

  async load(): Promise<void> {
    const { tx, projectId } = this;
    const entries = await tx.$client<Entry[]>`
      select id, name, environment, category, sends, source = 'telemetry' and not sends as "isNode"
      from services, lateral (select exists (select from service_identities where service_id = id) as sends) own
      where project_id = ${projectId} and archived_at is null`;
    for (const entry of entries) this.remember(entry);
    this.checked = await readCheckedPlaces(tx, projectId);
  }

  /** Undefined when the caller is gone, or there is no room for another node. */
  async serviceOf(callerId: string, node: PeerNode): Promise<string | undefined> {
    const caller = this.byId.get(callerId);
    const found = caller && (this.find(caller, node) ?? (await this.create(caller, node)));
    if (found && !found.sends) {
      const { category, types } = node;
      const isCalled = category !== 'external' || found.isNode;
      if (isCalled) this.sightings.push({ serviceId: found.id, category, types, seenAt: now() });
    }
    return found?.id;
  }

  save(): Promise<void> {
    return recordTraits(this.tx, this.sightings);
  }

  private remember(entry: Entry): Entry {
    this.byId.set(entry.id, entry);
    this.byName.set(entry.name, entry);
    if (entry.isNode) this.room--;
    return entry;
  }

  private find(caller: Entry, { place, namesakes, category }: PeerNode): Entry | undefined {
    const isWeb = category === 'external';
    // An application may have a check of its database, or of an outside host, without being that.
    const fits = (entry: Entry) => entry !== caller && (isWeb || !entry.sends || entry.category === category);
    const checking = (this.checked.get(place ?? '') ?? [])
      .flatMap(({ serviceId }) => this.byId.get(serviceId) ?? [])
      .filter(fits);
    const named = namesakes.flatMap((name) => this.byName.get(nameIn(name, caller.environment)) ?? []);
    if (new Set(checking).size === 1) return checking[0];
    return named.find(fits);
  }

  private async create({ environment }: Entry, node: PeerNode): Promise<Entry | undefined> {
    const names = namesFor(node.name, [node.category], environment);
    const [plain, qualified] = [names.next().value as string, names.next().value as string];
    const name = this.byName.has(plain) ? qualified : plain;
    const existing = this.byName.get(name);
    if (existing || this.room <= 0) return existing;
    const id = (await ensureServices(this.tx, this.projectId, [name], 'telemetry')).get(name)!;
    await this.tx.$client`update services set environment = ${environment} where id = ${id}`;
    this.created = true;
    return this.remember({ id, name, environment, category: node.category, sends: false, isNode: true });
  }
}
