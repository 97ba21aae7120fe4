/** Runs when Next.js starts. kogut's own front has made these checks by then. */
export async function register(): Promise<void> {
  if (process.env.NEXT_RUNTIME === 'nodejs' && !process.env.KOGUT_FRONT) {
    const { exitIfDatabaseUnfit } = await import('@/lib/platform/database/fitness');
    await exitIfDatabaseUnfit();
  }
}
