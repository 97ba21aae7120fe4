import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeChunks, encodeChunk } from '@/lib/series/chunk';
import { bitsOf, samplesFrom, STALE_MARKER, toBits, valueBits } from './samples';

const gaps = fc.oneof(
  fc.constant(15_000),
  fc.integer({ min: 14_995, max: 15_005 }),
  fc.integer({ min: 1, max: 2 ** 31 }),
);
const decimals = fc
  .integer({ min: 0, max: 11 })
  .chain((places) =>
    fc.array(
      fc.oneof(
        { weight: 30, arbitrary: fc.integer().map((digits) => toBits(digits / 10 ** places)) },
        { weight: 1, arbitrary: valueBits },
      ),
      { minLength: 1, maxLength: 300, size: 'max' },
    ),
  );
const chunk = fc
  .tuple(
    fc.oneof(decimals, fc.array(valueBits, { minLength: 1, maxLength: 300, size: 'max' })),
    fc.array(gaps, { minLength: 1 }),
  )
  .map(([values, steps]) => {
    let time = 1_800_000_000_000;
    return values.map((bits, i) => [(time += steps[i % steps.length]), bits]);
  });

test('chunks give back every time, and every value bit for bit', () => {
  fc.assert(
    fc.property(fc.array(chunk, { minLength: 1, maxLength: 3 }), (chunks) => {
      const data = Buffer.concat(chunks.map((samples) => encodeChunk(samplesFrom(samples))));
      expect(bitsOf(decodeChunks(data, chunks.flat().length))).toEqual(chunks.flat());
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('lines, multiples and walks of every width come back exactly', () => {
  const sized = fc
    .tuple(fc.nat(50), fc.double({ min: -1, max: 1, noNaN: true }))
    .map(([bits, share]) => Math.round(share * 2 ** bits));
  const noise = fc.array(fc.integer({ min: -5, max: 5 }), { minLength: 1, maxLength: 300, size: 'max' });
  fc.assert(
    fc.property(sized, sized, sized, noise, fc.boolean(), (first, slope, factor, offsets, walks) => {
      let walked = 0;
      const samples = offsets.map((offset, i) => {
        walked = walks ? walked + offset : offset;
        return [i * 15_000 + offset + 5, toBits(first + slope * i + factor * walked)];
      });
      expect(bitsOf(decodeChunks(encodeChunk(samplesFrom(samples)), samples.length))).toEqual(samples);
    }),
    { seed: 3, numRuns: 500 },
  );
});

test('the widest integers that are packed survive beside their opposites', () => {
  const samples = [2 ** 50, -(2 ** 50), 2 ** 50, 0, -(2 ** 50), 1].map((value, i) => [i, toBits(value)]);
  expect(bitsOf(decodeChunks(encodeChunk(samplesFrom(samples)), 6))).toEqual(samples);
});

test('a jittered decimal counter takes under two bytes a sample, even with a stale marker', () => {
  const samples = Array.from({ length: 480 }, (_, i) => [
    1_800_000_000_000 + i * 15_000 + ((i * i) % 6),
    i === 200 ? STALE_MARKER : toBits((1_000_000 + i * 100 + ((i * 37) % 60)) / 100),
  ]);
  expect(encodeChunk(samplesFrom(samples)).length / 480).toBeLessThan(2);
});

test('a chunk of a later version, or a cut one, is an error', () => {
  const data = encodeChunk(samplesFrom([[1, toBits(1)]]));
  expect(() => decodeChunks(data.subarray(0, -1), 1)).toThrow('ends too early');
  expect(() => decodeChunks(Buffer.from([3, ...data.subarray(1)]), 1)).toThrow('version 3');
});

test('version 1 stays readable', () => {
  const stored = Buffer.from('0103d00f82cc0f0302328a8d0c0703000101028080c0ff07', 'hex');
  expect(bitsOf(decodeChunks(stored, 3))).toEqual([
    [1000, toBits(0.25)],
    [2001, STALE_MARKER],
    [2999, toBits(-7.5)],
  ]);
});
