import { execFileSync } from 'node:child_process';
import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { createServer } from 'node:https';
import { isIP, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DAY } from '@/lib/platform/duration';

function newKey() {
  const { privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  return privateKey.export({ type: 'pkcs8', format: 'pem' }).toString();
}

function opensslDate(ms: number) {
  return new Date(ms).toISOString().replace(/[-:T]|\.\d+/g, '');
}

// `openssl ca` is the one subcommand that takes both dates in every version.
function configFor(extensions: string) {
  return `[ca]
default_ca = own
[own]
database = index
serial = serial
new_certs_dir = .
default_md = sha256
policy = policy
x509_extensions = extensions
[policy]
commonName = supplied
[req]
distinguished_name = policy
[extensions]
subjectKeyIdentifier = hash
${extensions}
`;
}

interface Signed {
  cert: string;
  key: string;
}

interface Order {
  name: string;
  extensions: string;
  issuer?: Signed;
  key?: string;
  from?: number;
  to: number;
}

/** `from` and `to` are in days from now. Without an issuer it is self-signed. */
function issue({ name, extensions, issuer, key = newKey(), from = -30, to }: Order) {
  const second = Math.floor(Date.now() / 1000) * 1000;
  const [issued, expires] = [from, to].map((days) => second + Math.round((days * DAY) / 1000) * 1000);
  const cwd = mkdtempSync(join(tmpdir(), 'kogut-certificate-'));
  const openssl = (line: string) => execFileSync('openssl', line.split(' '), { cwd, stdio: 'pipe' });
  try {
    const files = {
      config: configFor(extensions),
      index: '',
      serial: `01${randomBytes(8).toString('hex')}\n`,
      key,
      issuer: issuer?.cert ?? '',
      signer: issuer?.key ?? key,
    };
    for (const [file, content] of Object.entries(files)) writeFileSync(join(cwd, file), content);
    openssl(`req -new -config config -key key -subj /CN=${name} -out request`);
    openssl(
      `ca -batch -notext -config config -in request -out cert -keyfile signer ` +
        `${issuer ? '-cert issuer' : '-selfsign'} -startdate ${opensslDate(issued!)} -enddate ${opensslDate(expires!)}`,
    );
    return { name, key, cert: readFileSync(join(cwd, 'cert'), 'utf8'), issued, expires };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** A root, or with `issuer` an intermediate. Another authority's `name` and `key` make a cross-signed copy. */
export function createAuthority(options = {}) {
  const extensions = 'basicConstraints = critical,CA:true\nkeyUsage = keyCertSign';
  return issue({ name: `authority-${randomBytes(4).toString('hex')}`, to: 3650, extensions, ...options });
}

export function createCertificate({
  hosts = ['localhost', '127.0.0.1'],
  ...options
}: Partial<Order> & { hosts?: string[] } = {}) {
  const names = hosts.map((host) => `${isIP(host) ? 'IP' : 'DNS'}:${host}`);
  return issue({ name: hosts[0]!, to: 60, extensions: `subjectAltName = ${names.join()}`, ...options });
}

/** A loopback HTTPS server that presents `chain`, leaf first. */
export async function startTlsServer(
  chain: Signed[],
  handler: RequestListener = (_request, response) => response.end('ok'),
) {
  const identity = (links: Signed[]) => ({
    key: links[0]!.key,
    cert: links.map(({ cert }) => cert).join(''),
  });
  const server = createServer(identity(chain), handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    port,
    url: `https://127.0.0.1:${port}`,
    present: (renewed: Signed[]) => server.setSecureContext(identity(renewed)),
    async stop() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
