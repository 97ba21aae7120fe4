/**
 * One value per process. The front and Next.js load separate copies of every module, so a pool or a
 * queue kept in a module variable would exist twice.
 */
export function processWide<T>(name: string, create: () => T): T {
  const shared = globalThis as Record<symbol, unknown>;
  return (shared[Symbol.for(`kogut.${name}`)] ??= create()) as T;
}
