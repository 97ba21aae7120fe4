import { expect, test } from 'vitest';
import { csvResponse, toCsv } from '@/lib/platform/csv';

test.each([
  ['=1+1', "'=1+1"],
  ['@cmd', "'@cmd"],
  ['-1+2', "'-1+2"],
  [-1.5, '-1.5'],
  ['a;=1+1', '"a;=1+1"'],
  ['two\nlines', '"two\nlines"'],
  ['say "hi", ż', '"say ""hi"", ż"'],
  [null, ''],
])('%j is written as %j', (cell, written) => {
  expect(toCsv(['a', 'b'], [[cell, 1]])).toBe(`\uFEFFa,b\r\n${written},1\r\n`);
});

test("a file's name cannot break its header", () => {
  const { headers } = csvResponse('a"\r\nż.csv', ['a'], []);
  expect(headers.get('content-disposition')).toBe('attachment; filename="a____.csv"');
});
