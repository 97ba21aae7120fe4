import { z } from 'zod';
import { queryInt, timestamp } from '@/lib/platform/fields';
import { defineContract } from '@/lib/platform/operations/contract';

export const auditRow = z.object({
  id: z.number(),
  at: timestamp,
  actor: z.string(),
  action: z.string().describe("The operation's id, or `applyConfig`"),
  text: z.string().describe('The rest of a sentence that begins with the actor'),
  projectId: z.string().nullable().describe('Null for what concerns the whole installation'),
  project: z.string().nullable().describe("The project's name at the time"),
  address: z.string().nullable(),
  fields: z.record(z.string(), z.string()).describe('What was given, without secrets'),
});

const filter = z.string().trim().max(254).optional();

export const listAudit = defineContract({
  name: 'listAudit',
  summary: 'Who changed what, newest first',
  method: 'GET',
  path: '/api/v1/audit',
  access: 'admin',
  query: z.object({
    actor: filter.describe('Only this actor, in any letter case'),
    inProject: filter.describe('Only this project, by id or name'),
    search: filter.describe('Text in the actor, the sentence, the address or the fields'),
    before: queryInt(1, Number.MAX_SAFE_INTEGER).optional().describe('The `next` of the page before'),
    limit: queryInt(1, 500).default(50),
  }),
  output: z.object({ entries: z.array(auditRow), next: z.number().nullable() }),
});
