import { createCipheriv, createDecipheriv, createHash, hkdfSync, randomBytes } from 'node:crypto';

const CIPHER = 'aes-256-gcm';
const FORMAT_VERSION = 1;
const NONCE_END = 13;
const TAG_END = NONCE_END + 16;

const derivedKeys = new Map<string, Buffer>();

/** A key for one purpose, derived from `KOGUT_SECRET`. */
export function deriveKey(purpose: string): Buffer {
  const secret = process.env.KOGUT_SECRET;
  if (!secret) throw new Error('KOGUT_SECRET is not set');
  const cacheKey = `${purpose}\n${secret}`;
  const key = derivedKeys.get(cacheKey) ?? Buffer.from(hkdfSync('sha256', secret, 'kogut', purpose, 32));
  derivedKeys.set(cacheKey, key);
  return key;
}

/** Encrypts a JSON value that kogut must be able to read again. */
export function seal(value: unknown): string {
  const nonce = randomBytes(NONCE_END - 1);
  const cipher = createCipheriv(CIPHER, deriveKey('seal'), nonce);
  const encrypted = Buffer.concat([cipher.update(JSON.stringify(value)), cipher.final()]);
  return Buffer.concat([Buffer.of(FORMAT_VERSION), nonce, cipher.getAuthTag(), encrypted]).toString('base64');
}

export function unseal(sealed: string): unknown {
  const bytes = Buffer.from(sealed, 'base64');
  const decipher = createDecipheriv(CIPHER, deriveKey('seal'), bytes.subarray(1, NONCE_END));
  decipher.setAuthTag(bytes.subarray(NONCE_END, TAG_END));
  return JSON.parse(Buffer.concat([decipher.update(bytes.subarray(TAG_END)), decipher.final()]).toString());
}

export function newToken(prefix: string): string {
  return prefix + randomBytes(24).toString('base64url');
}

/** What is stored of a random secret that only needs comparing. */
export function hashToken(token: string): string {
  return createHash('sha256').update(token).digest('hex');
}
