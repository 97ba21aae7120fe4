import { randomBytes } from 'node:crypto';

/** A public id: 16 hexadecimal characters. */
export function newId(): string {
  return randomBytes(8).toString('hex');
}
