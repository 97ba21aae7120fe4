import { createHash } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { eq } from 'drizzle-orm';
import type { Database } from '@/lib/platform/database/client';
import { errorCode } from '@/lib/platform/errors';
import { invalid, isProblem } from '@/lib/platform/http/problem';
import { MOST_LOGO_BYTES } from './fields';
import { statusLogos } from './schema';
import type { PageSettings } from './stored';

export interface Logo {
  mediaType: string;
  bytes: Buffer;
}

// Matched against the bytes read as Latin-1.
const SIGNATURES = Object.entries({
  'image/png': /^\x89PNG/,
  'image/jpeg': /^\xff\xd8\xff/,
  'image/gif': /^GIF8/,
  'image/webp': /^RIFF[^]{4}WEBP/,
  'image/svg+xml': /^(\xef\xbb\xbf)?\s*(?=<)[^]*<svg\s[^<]*xmlns\s*=/,
});

function assertFits(size: number): void {
  if (size > MOST_LOGO_BYTES) throw invalid('logo', `must be at most ${MOST_LOGO_BYTES / 1024} KiB`);
}

function logoOf(bytes: Buffer): Logo {
  assertFits(bytes.length);
  const text = bytes.toString('latin1');
  const [mediaType] = SIGNATURES.find(([, signature]) => signature.test(text)) ?? [];
  if (!mediaType) throw invalid('logo', 'must be a PNG, JPEG, GIF, WebP or SVG image');
  return { mediaType, bytes };
}

export function logoInDataUrl(url: string): Logo {
  const base64 = /^data:[^,]*;base64,([^]*)$/.exec(url)?.[1];
  if (!base64)
    throw invalid('logo', 'must be a base64 data: URL, as the page loads nothing from other hosts');
  return logoOf(Buffer.from(base64, 'base64'));
}

export async function logoInFile(path: string): Promise<Logo> {
  try {
    const found = await stat(path);
    if (!found.isFile()) throw invalid('logo', 'must be the path of a file');
    assertFits(found.size);
    return logoOf(await readFile(path));
  } catch (error) {
    if (isProblem(error)) throw error;
    throw invalid('logo', `must be the path of an image file that kogut can read (${errorCode(error)})`);
  }
}

/** Gives the hash that names the logo in its path. */
export async function storeLogo(tx: Database, source: PageSettings['source'], logo: Logo | null) {
  await tx.delete(statusLogos).where(eq(statusLogos.source, source));
  if (!logo) return null;
  await tx
    .insert(statusLogos)
    .values({ source, mediaType: logo.mediaType, base64: logo.bytes.toString('base64') });
  return createHash('sha256').update(logo.bytes).digest('hex').slice(0, 16);
}

export async function readLogo(database: Database, source: PageSettings['source']): Promise<Logo | null> {
  const [row] = await database.select().from(statusLogos).where(eq(statusLogos.source, source));
  return row ? { mediaType: row.mediaType, bytes: Buffer.from(row.base64, 'base64') } : null;
}
