import fc from 'fast-check';

export const STALE_MARKER = 0x7ff0000000000002n;

export const toBits = (value) => new BigUint64Array(Float64Array.of(value).buffer)[0];

export const valueBits = fc.oneof(
  fc.bigInt({ min: 0n, max: 2n ** 64n - 1n }),
  fc.double().map(toBits),
  fc.maxSafeInteger().map(toBits),
  fc.nat(1000).map((hundredths) => toBits(hundredths / 100)),
  fc.constantFrom(STALE_MARKER, 0xfff8000000000123n, toBits(-0), toBits(Infinity)),
);

/** From pairs of a time and a value's bits. */
export function samplesFrom(pairs) {
  return {
    times: Float64Array.from(pairs, ([time]) => time),
    values: new Float64Array(BigUint64Array.from(pairs, ([, bits]) => bits).buffer),
  };
}

export function bitsOf({ times, values }) {
  const bits = new BigUint64Array(values.buffer, values.byteOffset, values.length);
  return Array.from(times, (time, i) => [time, bits[i]]);
}
