import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readErrorReport } from '@/lib/analytics/errors/report';

const at = (file, line = 1, column = 1) => ({
  message: 'x',
  source: `https://acme.test/${file}`,
  line,
  column,
});
const said = (message) => ({ message });
const signatureOf = (body) => readErrorReport(body).signature;

test.each([
  [said('Uncaught TypeError: x is null'), said('TypeError: x is null')],
  [said('Uncaught (in promise) Error: failed'), said(' failed\n')],
  [said('no order 17 after 1.5s'), said('no order 90210 after 30s')],
  [said('user 3f2b8c1e-0a4d-4e6f-9b7a-aa11bb22cc33'), said('user aaaaaaaa-bbbb-4ccc-8ddd-eeeeffff0000')],
  [said('no cart 5f3a9c1d77e2'), said('no cart 000aaa1bcdef')],
  [said('cannot load /a/Chart-BxK_a-Zq.js'), said('cannot load /a/Chart-D4mPq1Xe.js')],
  [at('app.js?v=1', 5, 1), at('app.js?v=2#x', 5, 9)],
  [at('main.3f9a2c1b.chunk.js', 1, 400), at('main.77aa01ef.chunk.js', 2, 900)],
  [at('index-BxKpaeZq.js'), at('index-D4m_q1-e.js')],
  [at('chunks/page-0123456789abcdef.js'), at('chunks/page-fedcba9876543210.js')],
  [at('product/12'), at('product/345')],
  [at('a.js', 3, 4), { message: 'x', stack: '\n    at pay (https://acme.test/a.js?v=1:3:4)' }],
  [at('a.js', 3, 4), { message: 'x', source: '', stack: 'pay@https://www.acme.test/a.js:3:7\n' }],
])('one bug: %j and %j', (a, b) => expect(signatureOf(a)).toBe(signatureOf(b)));

test.each([
  [said("reading 'name'"), said("reading 'price'")],
  [said('TypeError: x'), said('RangeError: x')],
  [said('Minified React error #418'), said('Minified React error #423')],
  [said("evaluating 'a?.b.c'"), said("evaluating 'a?.d.e'")],
  [at('a.js', 1), at('a.js', 2)],
  [at('shop-checkout.js'), at('shop-products.js')],
  [at('cart.3f9a2c1b.js'), at('menu.3f9a2c1b.js')],
])('two bugs: %j and %j', (a, b) => expect(signatureOf(a)).not.toBe(signatureOf(b)));

test.each([
  'chrome-extension://a/b.js',
  'moz-extension://a',
  'safari-web-extension://a',
  'webkit-masked-url://hidden/',
])('%s is an extension', (url) => {
  expect(readErrorReport({ message: 'x', source: url })).toBe('extension');
  expect(readErrorReport({ ...at('a.js'), stack: `${'at f\n'.repeat(1000)}at g (${url}:1:2)` })).toBe(
    'extension',
  );
});

test.each([
  '?token=SECRET',
  '?SECRET',
  '?a=(1)&b=SECRET',
  '#access_token=SECRET',
  '?%53=1&SECRET',
  '?-SECRET',
])('%s is not kept', (query) => {
  const url = `https://me:SECRET@acme.test/a.js${query}`;
  const { signature, ...report } = readErrorReport({
    message: `GET "/api${query}" failed`,
    source: url,
    line: 3,
    stack: `at f (${url}:3:4)`,
  });
  expect(signature).not.toContain('SECRET');
  expect(report).toEqual({
    message: 'GET "/api" failed',
    place: 'https://acme.test/a.js:3',
    stack: 'at f (https://acme.test/a.js:3:4)',
  });
});

test('any text becomes short and storable', () => {
  const text = fc.string({
    unit: fc.constantFrom('\0', '\ud83d', '😀', '?', ' ', 'a'.repeat(99)),
    maxLength: 80,
    size: 'max',
  });
  const property = fc.property(text, text, text, (message, source, stack) => {
    const report = readErrorReport({ message, source, stack });
    expect(Object.values(report).join()).not.toMatch(/[\0\p{Surrogate}]/u);
    expect(report.message).toMatch(/^.{1,500}$/);
  });
  fc.assert(property, { seed: 5 });
});
