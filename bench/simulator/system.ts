import type { Dice } from './dice';

export interface Call {
  target: Endpoint;
  /** Below 1 it is an optional branch. */
  chance: number;
  /** The caller carries on when it fails. */
  isTolerated: boolean;
}

/** A route of a service or an outside host, or a query of a database. */
export interface Endpoint {
  part: Part;
  noun: string;
  name: string;
  ownMs: number;
  sigma: number;
  errorShare: number;
  /** One after another; the calls of a stage run at once. */
  stages: Call[][];
}

export interface Part {
  name: string;
  kind: 'service' | 'database' | 'outside';
  host: string;
  endpoints: Endpoint[];
  networkMs: number;
  skewMs: number;
  /** How long its callers wait for it. */
  timeoutMs: number;
}

export interface Instruments {
  logs: boolean;
  metrics: boolean;
  clientSpans: boolean;
}

export interface System {
  /** A service calls only those after it, and the first is the entry. */
  services: Part[];
  parts: Part[];
  /** The shares of the entry's endpoints. */
  mix: number[];
  sends: Instruments;
}

const NOUNS = `account address basket booking coupon invoice label message offer order parcel payment photo
  price profile quote rating refund route seat session stock ticket voucher`.split(/\s+/);
const ROLES = ['api', 'core', 'store', 'engine', 'svc'];

function endpointOf(dice: Dice, part: Part, noun: string): Endpoint {
  const route = `${dice.pick(['GET', 'GET', 'POST'])} /${noun}s${dice.pick(['', '/{id}'])}`;
  return {
    part,
    noun,
    name: part.kind === 'database' ? `${dice.pick(['SELECT', 'SELECT', 'DELETE'])} ${noun}s` : route,
    ownMs: { service: dice.scale(1, 40), database: dice.scale(0.5, 15), outside: dice.scale(20, 200) }[
      part.kind
    ],
    sigma: dice.between(0.2, 0.8),
    errorShare: dice.chance(0.25) ? dice.scale(0.001, 0.02) : 0,
    stages: [],
  };
}

function partOf(dice: Dice, kind: Part['kind'], name: string, endpoints: number): Part {
  const networkMs = kind === 'outside' ? dice.scale(5, 40) : dice.scale(0.2, 2);
  const timeoutMs = dice.pick([3000, 5000, 10_000]);
  const part: Part = { name, kind, host: '', endpoints: [], networkMs, skewMs: 0, timeoutMs };
  const first = dice.whole(0, NOUNS.length);
  for (let i = 0; i < endpoints; i++)
    part.endpoints.push(endpointOf(dice, part, NOUNS[(first + i) % NOUNS.length]!));
  return part;
}

function connect(dice: Dice, caller: Part, target: Endpoint): void {
  const { stages } = dice.pick(caller.endpoints);
  const call = {
    target,
    chance: dice.chance(0.3) ? dice.between(0.2, 0.9) : 1,
    isTolerated: dice.chance(0.1),
  };
  if (stages.length > 0 && dice.chance(0.3)) dice.pick(stages).push(call);
  else stages.splice(dice.whole(0, stages.length), 0, [call]);
}

/** Databases, some of them shared, and outside hosts. */
function addBackends(dice: Dice, services: Part[]): Part[] {
  const backends: Part[] = [];
  for (const [index, service] of services.entries()) {
    if (index === services.length - 1 || dice.chance(0.35)) {
      const database = partOf(dice, 'database', `db${index}`, dice.whole(1, 3));
      for (const query of database.endpoints) connect(dice, service, query);
      if (dice.chance(0.25)) connect(dice, dice.pick(services), dice.pick(database.endpoints));
      backends.push(database);
    }
    if (dice.chance(0.12)) {
      const outside = partOf(dice, 'outside', `api.vendor${index}.test`, 1);
      connect(dice, service, outside.endpoints[0]!);
      backends.push(outside);
    }
  }
  return backends;
}

export function randomSystem(dice: Dice, sends: Instruments): System {
  const size = Math.floor(dice.scale(3, 41));
  const skews = Array.from({ length: Math.ceil(size / 4) + 1 }, () =>
    dice.chance(0.3) ? dice.between(-300, 300) : dice.between(-2, 2),
  );
  const services: Part[] = [];
  for (let index = 0; index < size; index++) {
    const name = `${dice.pick(NOUNS)}-${dice.pick(ROLES)}${index}`;
    const service = partOf(dice, 'service', name, index === 0 ? dice.whole(2, 7) : dice.whole(1, 3));
    const machine = dice.whole(0, skews.length - 1);
    Object.assign(service, { host: `node${machine}`, skewMs: skews[machine] });
    if (index > 0) {
      const parent = services[dice.chance(0.25) ? 0 : dice.whole(0, index - 1)]!;
      for (const endpoint of service.endpoints)
        connect(dice, dice.chance(0.7) ? parent : dice.pick(services), endpoint);
      if (dice.chance(0.3)) connect(dice, dice.pick(services), dice.pick(service.endpoints));
    }
    services.push(service);
  }
  const weights = services[0]!.endpoints.map(() => dice.scale(1, 10));
  const total = weights.reduce((sum, weight) => sum + weight);
  const parts = [...services, ...addBackends(dice, services)];
  return { services, parts, mix: weights.map((weight) => weight / total), sends };
}

/** How often one request of the entry reaches each endpoint, along the calls that are `followed`. */
export function reachOf({ services, mix }: System, followed: (call: Call) => boolean = () => true) {
  const reach = new Map(services[0]!.endpoints.map((endpoint, index) => [endpoint, mix[index]!]));
  for (const endpoint of services.flatMap(({ endpoints }) => endpoints)) {
    for (const { target, chance } of endpoint.stages.flat().filter(followed))
      reach.set(target, (reach.get(target) ?? 0) + (reach.get(endpoint) ?? 0) * chance);
  }
  return reach;
}
