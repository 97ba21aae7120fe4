import { SECOND } from '@/lib/platform/duration';
import { DialError } from '@/lib/probes/dial/dial-error';
import { sendRequest } from '@/lib/probes/dial/send-request';
import { MOST_METADATA_BYTES, readMetadata } from './client-metadata';
import { OAuthError } from './error';

export interface Reach {
  allowPrivate: boolean;
  ca?: string;
}

const TIMEOUT_MS = 5 * SECOND;
const LONGEST_URL = 500;

/** A server that cannot reach the internet turns them off, so that clients register instead. */
export const takesDocuments = () => process.env.KOGUT_CLIENT_DOCUMENTS?.trim().toLowerCase() !== 'off';

/** The host that vouches for a client, if its id is the address of a metadata document. */
export function domainOf(clientId: string): string | null {
  if (clientId.length > LONGEST_URL || !URL.canParse(clientId)) return null;
  const { protocol, origin, host, pathname, search } = new URL(clientId);
  const isPlain = clientId === origin + pathname + search;
  return protocol === 'https:' && pathname !== '/' && isPlain ? host : null;
}

const unusable = (why: string) => new OAuthError('invalid_client', `its metadata document ${why}`);

async function download(url: string, reach: Reach): Promise<unknown> {
  const { status, body } = await sendRequest({
    url,
    method: 'GET',
    headers: { accept: 'application/json' },
    timeoutMs: TIMEOUT_MS,
    bodyCap: MOST_METADATA_BYTES + 1,
    ...reach,
  }).catch((error: unknown) => {
    if (!(error instanceof DialError)) throw error;
    // The guard's own words would tell a viewer what an internal name resolves to.
    throw unusable(error.refused ? 'is not at a public address' : `cannot be fetched: ${error.message}`);
  });
  if (status !== 200) throw unusable(`answers ${status}, not 200`);
  if (Buffer.byteLength(body) > MOST_METADATA_BYTES)
    throw unusable(`is over ${MOST_METADATA_BYTES / 1024} KiB`);
  try {
    return JSON.parse(body);
  } catch {
    throw unusable('is not JSON');
  }
}

export async function fetchClientDocument(url: string, reach: Reach) {
  const { claimedId, name, redirectUris } = readMetadata(await download(url, reach));
  if (claimedId !== url) throw unusable('names another client_id than its own address');
  return { name, redirectUris };
}
