import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeLabels, decodeWriteRequest } from '@/lib/intake/remote-write/decode';
import { encodeWrite } from '../support/remote-write';

const text = fc.string({ unit: 'grapheme' });
const series = fc.array(
  fc.record({
    labels: fc.array(fc.tuple(text, text), { maxLength: 4 }),
    samples: fc.array(fc.tuple(fc.maxSafeInteger(), fc.double()), { minLength: 1, maxLength: 4 }),
  }),
  { minLength: 1, maxLength: 4 },
);

function decode(bytes) {
  const request = decodeWriteRequest(bytes);
  return request.series.map(({ rawLabels, first, end }) => ({
    labels: decodeLabels(rawLabels, 10),
    samples: request.times
      .slice(first, end)
      .map((time, index) => [time, bytes.readDoubleLE(request.valueOffsets[first + index])]),
  }));
}

test('what is encoded is decoded', () => {
  fc.assert(
    fc.property(series, (sent) => void expect(decode(encodeWrite(sent))).toEqual(sent)),
    { seed: 1 },
  );
});

test('a changed byte gives samples or a 400, and nothing else', () => {
  const property = fc.property(series, fc.nat(), fc.nat(255), (sent, at, byte) => {
    const bytes = encodeWrite(sent);
    bytes[at % bytes.length] = byte;
    try {
      decode(bytes);
    } catch (error) {
      expect(error.status).toBe(400);
    }
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});

test('too many samples are refused', () => {
  const emptySamples = Buffer.alloc(2 ** 20, Buffer.of(0x12, 0));
  const bytes = Buffer.concat([Buffer.of(0x0a, 0x80, 0x80, 0x40), emptySamples]);
  expect(() => decodeWriteRequest(bytes)).toThrow('at most 500000 samples');
});
