import fc from 'fast-check';
import { expect, test } from 'vitest';
import { guessSeverity } from '@/lib/logs/patterns/severity';
import { idOf, templateOf } from '@/lib/logs/patterns/shape';

const access = (path, status) =>
  `10.0.0.${path.length} - - [02/Jan/2027:12:00:0${status[2]} +0000] "GET ${path} HTTP/1.1" ${status} 612 "-" "curl/8"`;
const python = (file, key) =>
  `Traceback (most recent call last):\n  File "${file}", line 3, in run\n    cart[key]\nKeyError: '${key}'`;

test.each([
  ['<*> - - [<*>] <*> 2xx <*>', null, access('/', '200'), access('/cart?item=red', '204')],
  ['<*> - - [<*>] <*> 5xx <*>', null, access('/', '500'), access('/pay', '502')],
  [
    '<*> UTC [<*>] ERROR: relation <*> does not exist at character <*>',
    'error',
    '2027-01-02 12:00:00.123 UTC [77] ERROR:  relation "carts" does not exist at character 15',
    '2027-02-11 01:10:00.001 UTC [9] ERROR:  relation "old users" does not exist at character 8',
  ],
  [
    '<*> WARN [<*>] c.a.Cart : Save failed java.io.IOException',
    'warning',
    '12:00:01 WARN [exec-1] c.a.Cart : Save failed\njava.io.IOException: full\n\tat c.a.Cart.save(Cart.java:1)',
    '12:00:02 WARN [exec-12] c.a.Cart : Save failed\r\njava.io.IOException: gone\r\n\tat c.a.B.c(B.java:7)',
  ],
  ['KeyError: <*>', 'error', python('a.py', 'sku'), python('b.py', 'price')],
  [
    'dial tcp <*>: connection refused',
    'error',
    'time=2027-01-02T12:00:00Z level=error msg="dial tcp 10.0.0.1:5432: connection refused" try=1',
    '{"level":50,"err":{"message":"other"},"msg":"dial tcp db.acme.test:5432: connection refused"}',
  ],
  [
    '<*> mail to <*> took <*>, user=<*> status=failed',
    null,
    'Sat Jan  2 12:00:00 mail to a@acme.test took 1.5 s, user=ann status=failed',
    '\x1b[32mMon Feb 15 01:00:00\x1b[0m mail to bo@b.test took 20ms, user="b o" status=failed',
  ],
  [
    "can't fetch <*> for ids [<*>], no error found",
    null,
    "can't fetch https://a.test/x?q=a&b=c for ids [1, 2, 3], no error found",
    "can't fetch /var/lib/x for ids [VxStGXRaZjdHiBmyT], no error found",
  ],
  ['find [userName: <*>]', null, 'find [userName: ann]', 'find [userName: b7]'],
  ['用户<*>登录失败', null, '用户12登录失败', '用户345登录失败'],
  [
    'panic: index out of range [<*>]',
    'fatal',
    'panic: index out of range [5]\n\ngoroutine 1',
    'panic: index out of range [7]',
  ],
])('%s', (template, severity, ...lines) => {
  expect(lines.map((line) => templateOf(line))).toEqual([template, template]);
  expect(idOf(templateOf(lines[0]))).toBe(idOf(templateOf(lines[1])));
  expect(lines.map(guessSeverity)).toEqual([severity, severity]);
});

test('outcomes stay apart', () => {
  const lines = ['job 1 failed', 'job 1 succeeded', 'result=ok', 'result=timeout', 'is "up"', 'is "down"'];
  expect(new Set(lines.map((line) => idOf(templateOf(line)))).size).toBe(lines.length);
});

test('any text gives a short template that can be stored', () => {
  const piece = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom(...'{"=\\\n\0\ud800[', '{"msg":"\\u0000'),
  );
  fc.assert(
    fc.property(fc.array(piece), fc.constantFrom(1, 1, 1, 5000), (pieces, times) => {
      const template = templateOf(pieces.join('').repeat(times));
      const id = idOf(template);
      expect(id).toMatch(/^[0-9a-f]{16}$/);
      expect(template.length <= 300 && template.isWellFormed() && !template.includes('\0')).toBe(true);
    }),
    { seed: 8, numRuns: 200 },
  );
});
