import { Problem } from '@/lib/platform/http/problem';
import { hashToken } from '@/lib/platform/secrets';

interface Listed<Fields> {
  secret: string | undefined;
  /** For messages, such as `the token "ci"`. */
  about: string;
  fields: Fields;
}

/**
 * Pairs each key or token of the file with the stored row that it continues: the one with its hash, or else
 * the first unclaimed namesake, whose secret is replaced if the file gives one.
 */
export function matchSecrets<Fields, Row extends { id: string; hash: string }>(
  listed: Listed<Fields>[],
  stored: Row[],
  areNamesakes: (fields: Fields, row: Row) => boolean,
) {
  const byHash = new Map(stored.map((row) => [row.hash, row]));
  const hashes = listed.map(({ secret }) => secret && hashToken(secret));
  const unclaimed = new Set(stored.filter(({ hash }) => !hashes.includes(hash)));
  const pairs = listed.map(({ about, fields }, index) => {
    const given = hashes[index];
    const row = byHash.get(given ?? '') ?? [...unclaimed].find((other) => areNamesakes(fields, other));
    if (row) unclaimed.delete(row);
    const hash = given ?? row?.hash;
    if (!hash) throw new Problem(409, `${about} is not stored yet, so the file must give its secret`);
    return { id: row?.id, fields: { ...fields, hash } };
  });
  return { pairs, unclaimed: [...unclaimed] };
}
