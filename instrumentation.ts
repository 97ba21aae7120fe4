/** Runs when Next.js starts. kogut's own front has made these checks by then. */
export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME === 'nodejs' && !process.env.KOGUT_FRONT) {
    const { exitIfDatabaseUnfit } = await import('@/lib/platform/database/fitness');
    await exitIfDatabaseUnfit();
    if (process.env.VERCEL) {
      const { attachDatabasePool } = await import('@vercel/functions');
      const { db } = await import('@/lib/platform/database/client');
      // Or an instance is frozen with its connections open, or in the middle of renewing a cache.
      attachDatabasePool(db().$client);
    }
  }
}
