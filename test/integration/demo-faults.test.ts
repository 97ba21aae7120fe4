import { afterAll, beforeAll, test } from 'vitest';
import { MINUTE, SECOND } from '@/lib/platform/duration';
import { bearer, connectAgent } from '../mcp/official-client';
import { findCulprit } from '../mcp/scripted-agent';
import { startDemo } from '../support/demo';
import { signIn } from '../support/session';

const SHOP = ['storefront', 'checkout', 'catalog', 'payments'];
const PATIENCE = { timeout: 2.5 * MINUTE, interval: 3 * SECOND };
const LONG = { timeout: 6 * MINUTE };

/** Each has a demo of its own, so that none is in the baseline of another. */
const APART = [
  { id: 'bad-deploy', kind: 'deploy' },
  { id: 'slow-query', kind: 'slow_query' },
  { id: 'memory-leak', kind: 'memory' },
  { id: 'dead-dependency', kind: 'unreachable' },
];

async function openShop() {
  const demo = await startDemo();
  demos.push(demo);
  const session = await signIn(demo.url, demo.account);
  const read = async (path) => (await session.get(`/api/v1${path}`)).json();
  const { switches } = await (await fetch(`${demo.switchesUrl}/switches`)).json();
  const { token } = await (await session.post('/api/v1/tokens', { scope: 'mcp', label: 'agent' })).json();
  return {
    ...demo,
    agent: await connectAgent(demo.url, bearer(token)),
    switches,
    diagnose: (service) => read(`/services/${service}/diagnosis`),
    /** What is stored on the open incidents that no other explains. */
    async storedCauses() {
      const { incidents } = await read('/incidents');
      const standing = incidents.filter(({ resolvedAt, partOf }) => !resolvedAt && !partOf);
      return Promise.all(standing.map(async ({ id }) => (await read(`/incidents/${id}`)).cause));
    },
  };
}

/**
 * Breaks the shop, and leaves it broken once the operation, its incident and an agent name the culprit.
 * `noticedAt` is the service that somebody would ask about.
 */
async function expectDiagnosed({ expect, annotate }, shop, { id, kind, noticedAt = 'storefront' }) {
  const { culprit } = shop.switches.find((one) => one.id === id);
  const cause = expect.objectContaining({ service: culprit, kind });
  const claimOf = (diagnosis) => diagnosis?.rootCause && diagnosis.causes[0];
  await shop.flip(id, 'on');
  await expect.poll(async () => claimOf(await shop.diagnose(noticedAt)), PATIENCE).toEqual(cause);
  await expect.poll(async () => (await shop.storedCauses()).map(claimOf), PATIENCE).toContainEqual(cause);
  expect(JSON.stringify(await shop.diagnose(culprit))).not.toMatch(/history ends here|another service/);

  const found = await findCulprit(shop.agent);
  await annotate(`${id}: ${found.calls} calls, ${found.tokens} tokens`);
  expect(found).toMatchObject({ culprit, kind });
  expect(found.calls).toBeLessThanOrEqual(3);
  expect(found.tokens).toBeLessThan(6000);
}

const demos = [];
const shops = {};

// All start before any is broken, since starting one takes the whole machine.
beforeAll(async () => {
  for (const name of [...APART.map(({ id }) => id), 'spare']) shops[name] = await openShop();
}, LONG.timeout);
afterAll(() => Promise.all(demos.map((demo) => demo.stop())));

test.concurrent.for(APART)('$id is diagnosed as $kind', LONG, async (fault, context) => {
  await expectDiagnosed(context, shops[fault.id], fault);
  await shops[fault.id].stop();
});

test.concurrent('a healthy shop has no cause, even while its backup is missed', LONG, async (context) => {
  const { expect } = context;
  const { spare } = shops;
  const causesOf = async (services) =>
    (await Promise.all(services.map(spare.diagnose))).flatMap(({ causes }) => causes);
  expect(spare.switches).toHaveLength(APART.length + 2);
  expect(await causesOf([...SHOP, 'shop-db', 'backup'])).toEqual([]);

  await expectDiagnosed(context, spare, { id: 'missed-backup', kind: 'heartbeat', noticedAt: 'backup' });
  expect(await causesOf(SHOP)).toEqual([]);

  // Or an agent would have two things to find in the next test.
  await spare.flip('missed-backup', 'off');
  await expect.poll(spare.storedCauses, PATIENCE).toEqual([]);
});

// Last and alone, as it takes a core from every demo.
test('cpu-hog is diagnosed as cpu', LONG, (context) =>
  expectDiagnosed(context, shops.spare, { id: 'cpu-hog', kind: 'cpu' }),
);
