import { beforeAll, expect, test } from 'vitest';
import { run, startNameServer } from './kind-support';

const soa = {
  mname: 'ns1.acme.test',
  rname: 'ops.acme.test',
  serial: 7,
  refresh: 1,
  retry: 2,
  expire: 3,
  minimum: 4,
};
const zone = {
  'acme.test': {
    A: ['192.0.2.12', '192.0.2.10'],
    AAAA: ['2001:db8::1'],
    MX: [
      { preference: 20, exchange: 'Backup.Acme.Test' },
      { preference: 10, exchange: 'mail.acme.test' },
    ],
    NS: ['ns2.acme.test', 'ns1.acme.test'],
    TXT: [['v=spf1 ', '-all'], ['Grüße, Welt']],
    CAA: [{ flags: 0, tag: 'issue', value: 'ca.test' }],
    SOA: [soa],
  },
  'www.acme.test': { CNAME: ['xn--mnchen-3ya.test'] },
  '_sip._tcp.acme.test': { SRV: [{ priority: 1, weight: 2, port: 5060, target: 'sip.acme.test' }] },
  '10.2.0.192.in-addr.arpa': { PTR: ['acme.test'] },
  [`1.${'0.'.repeat(23)}8.b.d.0.1.0.0.2.ip6.arpa`]: { PTR: ['six.acme.test'] },
  '_long.acme.test': { TXT: [[...Array(8).fill('k'.repeat(250)), 'the end']] },
  'empty.acme.test': {},
  'broken.test': 'SERVFAIL',
  'foreign.test': 'REFUSED',
  'silent.test': 'SILENT',
};

let server;
beforeAll(async () => (server = await startNameServer(zone)).stop);
const lookUp = (name, fields) => run('dns', name, { resolver: server.target, ...fields });

test.each([
  ['acme.test', null, 'A 192.0.2.10, 192.0.2.12'],
  ['acme.test', 'aaaa', 'AAAA 2001:db8::1'],
  ['www.acme.test', 'CNAME', 'CNAME xn--mnchen-3ya.test'],
  ['acme.test', 'MX', 'MX 10 mail.acme.test, 20 backup.acme.test'],
  ['acme.test', 'NS', 'NS ns1.acme.test, ns2.acme.test'],
  ['acme.test', 'TXT', 'TXT "Grüße, Welt", "v=spf1 -all"'],
  ['_sip._tcp.acme.test', null, 'SRV 1 2 5060 sip.acme.test'],
  ['acme.test', 'CAA', 'CAA 0 issue ca.test'],
  ['192.0.2.10', null, 'PTR acme.test'],
  ['2001:db8::1', null, 'PTR six.acme.test'],
  ['acme.test', 'SOA', 'SOA ns1.acme.test ops.acme.test 7 1 2 3 4'],
])('%s %s answers %s', async (name, recordType, detail) => {
  expect(await lookUp(name, { recordType })).toMatchObject({ status: 'up', detail });
});

test.each([
  ['A', { equals: '192.0.2.12,192.0.2.10' }, 'up'],
  ['A', { equals: '192.0.2.10' }, 'down'],
  ['A', { bodyContains: '192.0.2.10' }, 'up'],
  ['A', { bodyContains: '192.0.2.1' }, 'down'],
  ['A', { bodyContains: '192.0.2.' }, 'up'],
  ['A', { bodyNotContains: '192.0.2.12', degraded: true }, 'degraded'],
  ['AAAA', { equals: '2001:0DB8:0:0:0:0:0:1' }, 'up'],
  ['MX', { equals: '20 backup.acme.test., 10  MAIL.acme.test.' }, 'up'],
  ['MX', { equals: 'mail.acme.test, backup.acme.test' }, 'up'],
  ['MX', { equals: '30 mail.acme.test, backup.acme.test' }, 'down'],
  ['NS', { equals: 'NS2.acme.test. ns1.acme.test' }, 'up'],
  ['TXT', { equals: 'Grüße, Welt' }, 'up'],
  ['TXT', { equals: '"v=spf1 " "-all"' }, 'up'],
  ['TXT', { bodyContains: 'V=SPF1' }, 'down'],
  ['CAA', { equals: '0 issue "ca.test"' }, 'up'],
])('%s with %j is %s', async (recordType, assertion, status) => {
  expect((await lookUp('acme.test', { recordType, expect: [assertion] })).status).toBe(status);
});

test('an expected name may be typed with its own letters', async () => {
  const fields = { recordType: 'CNAME', expect: [{ equals: 'München.test.' }] };
  expect((await lookUp('www.acme.test', fields)).status).toBe('up');
});

test('a changed answer is seen on the next run, with what was expected', async () => {
  const fields = { expect: [{ equals: '192.0.2.1' }] };
  zone['moving.test'] = { A: ['192.0.2.1'] };
  expect((await lookUp('moving.test', fields)).status).toBe('up');
  zone['moving.test'] = { A: ['192.0.2.2'] };
  expect((await lookUp('moving.test', fields)).detail).toBe('Expected 192.0.2.1, got A 192.0.2.2');
});

test.each([
  ['gone.test', 'does not exist (NXDOMAIN)', 'assertion'],
  ['empty.acme.test', 'exists, but has no A record', 'assertion'],
  ['www.acme.test', 'exists, but has no A record', 'assertion'],
  ['foreign.test', '(REFUSED)', 'assertion'],
  ['broken.test', '(SERVFAIL)', 'dns'],
])('%s is down: %s', async (name, detail, failedAt) => {
  expect(await lookUp(name)).toMatchObject({
    status: 'down',
    detail: expect.stringContaining(detail),
    failedAt,
  });
});

test('a silent server is down at the deadline', async () => {
  expect(await lookUp('silent.test', { timeoutMs: 200 })).toMatchObject({
    status: 'down',
    detail: `Timed out after 200ms waiting for an answer from ${server.target}`,
    failedAt: 'dns',
  });
});

test('a lost datagram is sent again', async () => {
  server.toLose = 1;
  expect((await lookUp('acme.test', { timeoutMs: 5000 })).status).toBe('up');
});

test('an answer too long for a datagram is fetched over TCP', async () => {
  expect((await lookUp('_long.acme.test', { expect: [{ bodyContains: 'the end' }] })).status).toBe('up');
});

test('a resolver may be given by name', async () => {
  expect((await lookUp('acme.test', { resolver: `LocalHost:${server.port}` })).status).toBe('up');
});
