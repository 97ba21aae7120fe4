import { z } from 'zod';

export const problemBody = z.object({
  type: z.literal('about:blank'),
  status: z.number(),
  title: z.string(),
  detail: z.string().optional(),
  errors: z
    .array(z.object({ field: z.string(), message: z.string() }))
    .optional()
    .describe('Each invalid field, by its dotted path'),
});
export type ProblemBody = z.infer<typeof problemBody>;
export type FieldError = NonNullable<ProblemBody['errors']>[number];

const TITLES = {
  400: 'Bad Request',
  401: 'Unauthorized',
  403: 'Forbidden',
  404: 'Not Found',
  405: 'Method Not Allowed',
  409: 'Conflict',
  413: 'Content Too Large',
  415: 'Unsupported Media Type',
  422: 'Unprocessable Content',
  429: 'Too Many Requests',
  500: 'Internal Server Error',
  502: 'Bad Gateway',
  503: 'Service Unavailable',
};

interface ProblemExtras {
  errors?: FieldError[];
  retryAfterSeconds?: number;
}

/** A refusal whose message is fit to show to the caller. */
export class Problem extends Error {
  override readonly name = 'Problem';

  constructor(
    readonly status: keyof typeof TITLES,
    detail: string,
    readonly extras: ProblemExtras = {},
  ) {
    super(detail);
  }

  toResponse(): Response {
    const { status, message: detail, extras } = this;
    const headers = new Headers({ 'content-type': 'application/problem+json' });
    if (status === 429 || status === 503) headers.set('retry-after', String(extras.retryAfterSeconds ?? 1));
    if (status === 401) headers.set('www-authenticate', 'Bearer');
    const body = { type: 'about:blank', status, title: TITLES[status], detail, errors: extras.errors };
    return new Response(JSON.stringify(body), { status, headers });
  }
}

// By name, because the front and Next.js each load their own copy of the class.
export function isProblem(error: unknown): error is Problem {
  return error instanceof Error && error.name === 'Problem';
}

export function invalidFields(errors: FieldError[], status: 400 | 409 | 422 = 422): Problem {
  const detail = errors.map(({ field, message }) => (field ? `${field}: ${message}` : message)).join('; ');
  return new Problem(status, detail, { errors });
}

export function invalid(field: string, message: string, status: 400 | 409 | 422 = 422): Problem {
  return invalidFields([{ field, message }], status);
}

export function notFound(what: string): Problem {
  return new Problem(404, `no such ${what}`);
}

export function ownedByFile(what: string): Problem {
  return new Problem(409, `this ${what} is defined in kogut.toml; change it there`);
}
