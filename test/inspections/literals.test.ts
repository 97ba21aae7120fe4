import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withoutLiterals } from '@/lib/probes/postgres/without-literals';

test.each([
  [
    "select * from t1 where a = 'it''s' and b > -1.5e+3 and c = $1",
    'select * from t1 where a = ? and b > -? and c = $1',
  ],
  [
    `update "o'clock 2" set v = E'a\\'b' -- who's\n where id = 0x1F`,
    `update "o'clock 2" set v = ? where id = ?`,
  ],
  ["do $body$ 'x' $$ $body$; /* user='ann' */ select $$y$$", 'do ?; select ?'],
  ["select /* a /* b */ it's */ 'secret'", 'select'],
  ["select date'2020-01-01', größe2", 'select date?, größe2'],
])('%s', (query, bare) => expect(withoutLiterals(query)).toBe(bare));

test('no string survives, wherever the server cut the query', () => {
  const content = fc
    .array(fc.constantFrom('§', "'", '"', '\\', '$', '--', '/*', '\n', ' '))
    .map((parts) => parts.join(''));
  const literal = fc.oneof(
    content.map((text) => `'${text.replaceAll("'", "''")}'`),
    content.map((text) => `E'${text.replace(/['\\]/g, '\\$&')}'`),
    content.map((text) => `$q$${text}$q$`),
  );
  fc.assert(
    fc.property(fc.array(literal), fc.nat(200), (literals, length) => {
      expect(withoutLiterals(`select ${literals.join(', ')}`.slice(0, length))).not.toContain('§');
    }),
    { seed: 8, numRuns: 500 },
  );
});
