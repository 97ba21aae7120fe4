import { z } from 'zod';
import { line } from '@/lib/platform/fields';
import type { HookOutcome } from '../contracts';
import { decodeJson, parsePayload, readSigned } from './delivery';
import { feedServices, ignored, servicesOfRepo } from './feed';
import { READERS } from './github-events';
import { readFilters } from './settings';

const inRepository = z.object({ repository: z.object({ full_name: line(300) }) });

export async function answerGithub(request: Request): Promise<HookOutcome> {
  const body = await readSigned(request, 'github');
  const event = request.headers.get('x-github-event') ?? 'unnamed';
  if (event === 'ping') return { added: [], detail: 'The webhook reaches kogut, and its secret is right' };
  const read = READERS.get(event);
  if (!read) return ignored(`${event} events tell of no deploy`);

  const isForm = body.startsWith('payload=');
  const payload = decodeJson(isForm ? (new URLSearchParams(body).get('payload') ?? '') : body);
  const reading = read(payload, await readFilters());
  if (typeof reading === 'string') return ignored(reading);
  const repo = parsePayload(inRepository, payload).repository.full_name;
  const fed = await servicesOfRepo(repo, reading.vercelName ?? null);
  return fed.length > 0
    ? feedServices(fed, reading.report)
    : ignored(`no service has the repository ${repo}`);
}
