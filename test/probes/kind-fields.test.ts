import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MASK } from '@/lib/probes/kind';
import { endpointOf, guessKind, maskSecrets, suggestNames, unmaskSecrets } from '@/lib/probes/kinds';
import { connectionOf } from '@/lib/probes/postgres/target';
import { faultsOf, NULLS, parseKind } from './kind-support';

const KINDS = ['tcp', 'dns', 'ping', 'domain', 'tls', 'postgres'];

test.each([
  ['tcp', ' München.Test:22 ', 'xn--mnchen-3ya.test:22'],
  ['tcp', 'HTTPS://Acme.Test ', 'acme.test:443'],
  ['tcp', 'mysql://app:p@ss/w#rd@db.acme.test/shop', 'db.acme.test:3306'],
  ['tcp', 'https://acme.test/@shop', 'acme.test:443'],
  ['tcp', '[::1]:80', '[::1]:80'],
  ['tcp', 'redis://:secret@cache.acme.test/0', 'cache.acme.test:6379'],
  ['dns', 'HTTPS://Acme.Test/a?b ', 'acme.test'],
  ['dns', '_DMARC.münchen.test.', '_dmarc.xn--mnchen-3ya.test'],
  ['ping', 'HTTPS://Acme.Test:8443/up ', 'acme.test'],
  ['ping', 'münchen.test', 'xn--mnchen-3ya.test'],
  ['ping', '[0:0::1]:80', '::1'],
  ['domain', 'HTTPS://Acme.Test./shop ', 'acme.test'],
  ['domain', 'münchen.test', 'xn--mnchen-3ya.test'],
  ['tls', 'münchen.test', 'xn--mnchen-3ya.test:443'],
  ['tls', 'HTTPS://Acme.Test ', 'acme.test:443'],
  ['tls', 'imap://mail.acme.test', 'mail.acme.test:143'],
  ['tls', 'smtp://mail.acme.test:1025', 'smtp://mail.acme.test:1025'],
  ['tls', 'smtp://mail.acme.test:465', 'mail.acme.test:465'],
  ['tls', 'smtps://mail.acme.test:587', 'tls://mail.acme.test:587'],
  ['tls', 'postgresql://app:secret@db.acme.test:6543/app', 'postgres://db.acme.test:6543'],
  ['postgres', '"postgres://u:p@db.test/a"', 'postgres://u:p@db.test:5432/a'],
  ['postgres', "'postgresql://u:p@db.test/a'", 'postgres://u:p@db.test:5432/a'],
  ['postgres', 'münchen.test', 'postgres://xn--mnchen-3ya.test:5432'],
  ['postgres', ' POSTGRESQL://App:12#/a@b@[::1]/Shop ', 'postgres://App:12%23%2Fa%40b@[::1]:5432/Shop'],
  [
    'postgres',
    'postgres://db.test/a?schema=public&sslmode=Require',
    'postgres://db.test:5432/a?sslmode=require',
  ],
  ['postgres', 'jdbc:postgresql://db.test/a?user=u&password=p+1', 'postgres://u:p%2B1@db.test:5432/a'],
])('%s reads %j as %s', (kind, typed, target) => {
  expect(parseKind(kind, typed).target).toBe(target);
  expect(parseKind(kind, target).target).toBe(target);
});

test.each([
  ['tcp', 'acme.test', {}, 'target: must be a host and a port'],
  ['tcp', 'acme.test:70000', {}, 'target: must be a host and a port'],
  ['tcp', 'acme.test:22', { method: 'GET' }, 'method: is not a known field'],
  ['tcp', 'acme.test:22', { expect: [{ status: '2xx' }] }, 'expect.0.status: is not a known field'],
  ['tcp', '[::1]:22', { ipFamily: 4 }, 'ipFamily: cannot be 4'],
  ['ping', '-f', {}, 'target: must be a host name'],
  ['ping', '10.0.1', {}, 'target: must be a host name'],
  ['ping', 'acme.test -c 9', {}, 'target: must be a host name'],
  ['ping', 'acme.test', { expect: [{ equals: 1 }] }, 'expect.0.equals: is not a known field'],
  ['dns', 'acme.test', { recordType: 'ANY' }, 'recordType: must be one of A, AAAA'],
  ['dns', '192.0.2.1', { recordType: 'mx' }, 'recordType: must be PTR'],
  ['dns', 'acme.test', { expect: [{ equals: 'b.test' }] }, 'expect.0.equals: must be IPv4 addresses'],
  ['dns', 'acme.test', { resolver: 'https://dns.test/dns-query' }, 'resolver: must be the address or name'],
  ['dns', 'acme.test', { resolver: '[fe80::1]:53' }, 'resolver: is a link-local address'],
  ['domain', 'acme.test', { everyMs: 60_000 }, 'everyMs: is not a known field'],
  ['domain', 'acme.test', { expect: [{ responseTimeBelowMs: 9 }] }, 'expect.0.responseTimeBelowMs: is not'],
  ['domain', '192.0.2.1', {}, 'target: must be a domain'],
  ['tls', 'acme.test', { starttls: 'ftp' }, 'starttls: must be one of none, smtp'],
  ['postgres', 'mysql://db.test/a', {}, 'target: must be a connection URL'],
  ['postgres', 'postgres:///a?host=/tmp', {}, 'target: must be a connection URL'],
  ['postgres', 'postgres://%2Ftmp/a', {}, 'target: must be a connection URL'],
  ['postgres', 'postgres://db.test/a?host=/tmp', {}, 'target: cannot take the parameter host'],
  ['postgres', 'postgres://db.test/a?sslrootcert=ca.pem', {}, 'target: cannot name a file'],
  ['postgres', 'postgres://db.test/a?sslmode=on', {}, 'target: must have an sslmode of'],
  ['postgres', 'postgres://a%00b@db.test', {}, 'target: must not contain NUL'],
  ['postgres', `postgres://a:${MASK}1@db.test`, {}, 'target: has text added to a hidden value'],
  ['postgres', 'db.test?sslmode=disable', { verifyTls: true }, 'verifyTls: contradicts sslmode=disable'],
  ['postgres', 'db.test', { expect: [{ above: 2, below: 1 }] }, 'expect.0.below: must be greater'],
])('%s refuses %j with %j', (kind, typed, fields, fault) => {
  expect(faultsOf(kind, typed, fields)).toContain(fault);
});

test.each(KINDS)('%s takes the whole body with its nulls, and no metadata address', (kind) => {
  const body = { method: null, everyMs: null, from: null, cron: null, recordType: null, expect: [NULLS] };
  expect(faultsOf(kind, 'acme.test:5432', body)).toBe('');
  expect(faultsOf(kind, 'metadata.google.internal:80')).toContain('target: is a cloud metadata address');
  expect(faultsOf(kind, '[::ffff:169.254.169.254]:80')).toContain('target: ');
});

test.each([
  ['acme.test', 'http', 'acme.test'],
  ['acme.test:8080', 'http', 'acme.test:8080'],
  ['10.0.0.2:3000', 'http', '10.0.0.2:3000'],
  ['10.0.0.2/up', 'http', '10.0.0.2/up'],
  ['10.0.0.2', 'ping', 'Ping to 10.0.0.2'],
  ['::1', 'ping', 'Ping to ::1'],
  ['db.acme.test:5432', 'tcp', 'db.acme.test:5432'],
  ['redis://:secret@cache', 'tcp', 'cache:6379'],
  ['mail.acme.test:993', 'tls', 'TLS on mail.acme.test:993'],
  ['smtp://mail.acme.test', 'tls', 'TLS on mail.acme.test:25'],
  ['_dmarc.acme.test', 'dns', 'DNS for _dmarc.acme.test'],
  ['postgres://app:12/secret@db.acme.test/shop', 'postgres', 'shop on db.acme.test'],
])('%s is taken for %s and named %s', (typed, kind, name) => {
  expect([guessKind(typed), suggestNames(typed).name]).toEqual([kind, name]);
});

test('whatever is typed is refused, or stored in a form that reads back the same', () => {
  const piece = fc.constantFrom(
    ...'a ü - _ . : / @ ? # % [ ] ::1 1 25 a.test %41 x= smtp:// postgres:// \ud800'.split(' '),
  );
  const typed = fc.array(piece, { maxLength: 7 }).map((pieces) => pieces.join(''));
  const property = fc.property(fc.constantFrom(...KINDS), typed, (kind, text) => {
    suggestNames(text, kind);
    if (faultsOf(kind, text)) return;
    const fields = parseKind(kind, text);
    expect(parseKind(kind, fields.target)).toEqual(fields);
    expect(endpointOf(fields).host).not.toMatch(/^-|^$/);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

test('a database password is hidden, kept for the same server and dropped for another', () => {
  const stored = parseKind('postgres', 'app:s3cr/et@db.test/shop?sslmode=require', { query: 'select 2' });
  const shown = maskSecrets(stored, 'writer');
  expect(shown).toMatchObject({
    target: `postgres://app:${MASK}@db.test:5432/shop?sslmode=require`,
    query: 'select 2',
  });
  expect(JSON.stringify(maskSecrets(stored, 'viewer'))).not.toMatch(/app|s3cr|select/);
  expect(unmaskSecrets(maskSecrets(stored, 'viewer'), stored)).toEqual(stored);

  const passwordAt = (place) =>
    connectionOf(unmaskSecrets(parseKind('postgres', `app:${MASK}@${place}`), stored).target).password;
  expect(['DB.test/other', 'db.test:5433', 'db2.test'].map(passwordAt)).toEqual(['s3cr/et', '', '']);
});
