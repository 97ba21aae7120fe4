/** The chance that a standard normal value exceeds `z`, within 3% even far out in the tail. */
export function normalTail(z: number): number {
  if (z < 0) return 1 - normalTail(-z);
  return Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI) / (0.661 * z + 0.339 * Math.hypot(z, 2.347));
}

/**
 * A clue's strength from the chance of seeing it in a healthy system, when so many things were `tried`:
 * 0 at one in a hundred, 0.5 at one in ten thousand, and towards 1 beyond.
 */
export function strengthOf(chance: number, tried = 1): number {
  const digits = -Math.log10(Math.max(chance * Math.max(1, tried), 1e-300)) - 2;
  return digits > 0 ? 1 - 2 ** (-digits / 2) : 0;
}
