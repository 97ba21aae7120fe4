import { readFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { join } from 'node:path';
import { SECOND } from '@/lib/platform/duration';
import { DATA_HEADERS } from '@/lib/platform/http/security-headers';
import { log } from '@/lib/platform/log';
import type { Address } from './listen';
import { PACKAGE_ROOT } from './package-root';

const REST_AFTER_MS = 30 * SECOND;

// Next.js would print the whole error, with the parameters of a failed query.
function logNextError(...parts: unknown[]): void {
  const err =
    parts.find((part) => part instanceof Error) ?? parts.filter((part) => typeof part === 'string').join(' ');
  log.error({ err }, 'a page failed');
}

async function loadNext({ host, port }: Address) {
  const built = readFileSync(join(PACKAGE_ROOT, '.next/required-server-files.json'), 'utf8');
  Object.assign(process.env, {
    // As in Next.js's standalone server: reading next.config.ts again would load its whole compiler.
    __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify((JSON.parse(built) as { config: unknown }).config),
    NEXT_TELEMETRY_DISABLED: '1',
    KOGUT_FRONT: '1',
  });
  const { default: next } = await import('next');
  const app = next({ dev: false, dir: PACKAGE_ROOT, hostname: host, port });
  // Next.js greets on standard output, where kogut's log is JSON.
  const print = console.log;
  console.log = () => {};
  await app.prepare().finally(() => (console.log = print));
  console.error = logNextError;
  return app.getRequestHandler();
}

// Next.js answers 500 to a path that it cannot decode.
function isDecodable(url = ''): boolean {
  try {
    decodeURIComponent(url.replace(/\?.*/, ''));
    return true;
  } catch {
    return false;
  }
}

/** Next.js, loaded by the first request for a page: a kogut that nobody is looking at saves its memory. */
export function servePages(address: Address): RequestListener {
  let loading: ReturnType<typeof loadNext> | undefined;
  let rest: NodeJS.Timeout | undefined;
  return (incoming, outgoing) => {
    // A process at rest allocates too little for V8 to collect what rendering left.
    rest = rest?.refresh() ?? setTimeout(() => globalThis.gc?.(), REST_AFTER_MS).unref();
    if (!isDecodable(incoming.url))
      return void outgoing.writeHead(400, DATA_HEADERS).end('the path is not valid percent-encoded UTF-8');
    (loading ??= loadNext(address))
      .then((handle) => handle(incoming, outgoing))
      .catch((err: unknown) => {
        log.error({ err }, 'a page failed');
        outgoing.statusCode = 500;
        outgoing.end();
      });
  };
}
