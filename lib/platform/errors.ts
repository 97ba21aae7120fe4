/** The innermost cause. Drizzle's wrapper quotes a query's parameters, which may be secrets. */
export function rootCause(error: unknown): unknown {
  if (error instanceof AggregateError && error.errors.length > 0) return rootCause(error.errors[0]);
  return error instanceof Error && error.cause instanceof Error ? rootCause(error.cause) : error;
}

/** The system or SQLSTATE code behind an error, such as `ECONNREFUSED` or `23505`. */
export function errorCode(error: unknown): string | undefined {
  const cause = rootCause(error);
  return cause instanceof Error && 'code' in cause ? String(cause.code) : undefined;
}

export function errorMessage(error: unknown): string {
  const cause = rootCause(error);
  return cause instanceof Error ? cause.message : String(cause);
}
