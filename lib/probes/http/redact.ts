import { unescape } from 'node:querystring';
import { looksLikeToken, namesCredential, secretsInUrl } from '../credentials';
import { basicCredentials } from '../dial/prepare-request';
import { MASK } from '../kind';
import type { HttpFields } from './fields';

/** Anything shorter would also match ordinary words and numbers. */
const SHORTEST_SECRET = 4;

/** What these say is no secret, and assertions often look for it in the answer. */
const ORDINARY_HEADER = /^(accept.*|content-.*|cache-control|host|origin|referer|user-agent)$/i;

function wordsOf(text: string): string[] {
  return text.split(/[\s"'&,:;={}]+/);
}

function secretsInHeader([name, value]: [string, string]): string[] {
  if (namesCredential(name)) return [value, ...wordsOf(value)];
  const tokens = wordsOf(value).filter(looksLikeToken);
  return ORDINARY_HEADER.test(name) ? tokens : [value, ...tokens];
}

function secretsOf({ target, headers, body }: HttpFields): string[] {
  const url = new URL(target);
  const inHeaders = Object.entries(headers ?? {}).flatMap(secretsInHeader);
  const inBody = [...(body ?? '').matchAll(/([\w-]{1,64})["']?\s?[:=]\s?["']?([^"'&\n]+)/g)].flatMap(
    ([, name = '', value = '']) => (namesCredential(name) ? value : []),
  );
  return [...secretsInUrl(url), basicCredentials(url) ?? '', ...inHeaders, ...inBody]
    .flatMap((secret) => [secret, unescape(secret)])
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .sort((a, b) => b.length - a.length);
}

/** Takes a check's own secrets out of text from its server, which may echo what it was sent. */
export function redact(text: string, fields: HttpFields): string {
  return secretsOf(fields).reduce((rest, secret) => rest.replaceAll(secret, MASK), text);
}
