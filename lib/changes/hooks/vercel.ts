import { and, eq, inArray, sql } from 'drizzle-orm';
import { z } from 'zod';
import { db } from '@/lib/platform/database/client';
import { line } from '@/lib/platform/fields';
import { services } from '@/lib/services/schema';
import type { HookOutcome } from '../contracts';
import { deployOf, type Report } from '../report';
import { changes } from '../schema';
import { anyLink, anyName, decodeJson, eventTime, parsePayload, readSigned } from './delivery';
import { feedServices, findServices, ignored, servicesOfRepo } from './feed';

const id = line(200);
const envelope = z.object({ id, createdAt: eventTime });
const project = z.object({ id });

const git = z.object({
  githubCommitSha: anyName,
  githubCommitRef: anyName,
  githubCommitOrg: anyName,
  githubCommitRepo: anyName,
  githubCommitAuthorLogin: anyName,
});

const deploymentEvent = envelope.extend({
  payload: z.object({
    project,
    target: anyName,
    deployment: z.object({ id, name: line(300), meta: git.nullable().catch(null) }),
    links: z.object({ deployment: anyLink }).catch({ deployment: null }),
  }),
});

const rollbackEvent = envelope.extend({ payload: z.object({ project, toDeploymentId: id }) });

async function servicesOf(name: string, repo: string | null) {
  const named = await findServices(
    sql`lower(${services.name}) = lower(${name}) and coalesce(lower(${services.repo}) = lower(${repo}), true)`,
  );
  return named.length > 0 || !repo ? named : servicesOfRepo(repo, name);
}

async function answerDeployment(event: unknown, stage: 'built' | 'promoted'): Promise<HookOutcome> {
  const { id: delivery, createdAt, payload } = parsePayload(deploymentEvent, event);
  const { deployment, target } = payload;
  // A promotion is to production, and names no target.
  if (stage === 'built' && target?.toLowerCase() !== 'production')
    return ignored(`the deployment's target is ${target ?? 'preview'}, not production`);
  const { meta, name } = deployment;
  const repo = meta?.githubCommitRepo ? `${meta.githubCommitOrg}/${meta.githubCommitRepo}` : null;
  const fed = await servicesOf(name, repo);
  if (fed.length === 0)
    return ignored(`no service is named ${name}${repo ? ` or has the repository ${repo}` : ''}`);
  return feedServices(fed, {
    ...deployOf(meta?.githubCommitSha ?? deployment.id),
    sender: `vercel ${stage} ${payload.project.id}`,
    // A deployment is built once, but may be promoted again.
    event: `vercel ${stage === 'built' ? deployment.id : delivery}`,
    ts: createdAt,
    commit: meta?.githubCommitSha,
    ref: meta?.githubCommitRef,
    by: meta?.githubCommitAuthorLogin,
    url: payload.links.deployment,
    vercelProject: payload.project.id,
    vercelDeployment: deployment.id,
  });
}

/** A rollback carries only ids, so the project's earlier deploys supply the services and the version. */
async function answerRollback(event: unknown): Promise<HookOutcome> {
  const { id: delivery, createdAt, payload } = parsePayload(rollbackEvent, event);
  const ofProject = eq(changes.vercelProject, payload.project.id);
  const fed = await findServices(
    inArray(services.id, db().select({ id: changes.serviceId }).from(changes).where(ofProject)),
  );
  if (fed.length === 0)
    return ignored('no deploy of this project has been marked, so its service is unknown');
  const [restored] = await db()
    .select()
    .from(changes)
    .where(and(ofProject, eq(changes.vercelDeployment, payload.toDeploymentId)))
    .limit(1);
  const deploy = deployOf(restored?.version ?? payload.toDeploymentId);
  const report: Report = {
    ...deploy,
    title: `${deploy.title} (rollback)`,
    sender: `vercel rollback ${payload.project.id}`,
    event: `vercel ${delivery}`,
    ts: createdAt,
    commit: restored?.commit,
    url: restored?.url,
    vercelProject: payload.project.id,
    vercelDeployment: payload.toDeploymentId,
  };
  return feedServices(fed, report);
}

export async function answerVercel(request: Request): Promise<HookOutcome> {
  const event = decodeJson(await readSigned(request, 'vercel'));
  const { type } = parsePayload(z.object({ type: z.string() }), event);
  if (type === 'deployment.succeeded') return answerDeployment(event, 'built');
  if (type === 'deployment.promoted') return answerDeployment(event, 'promoted');
  return type === 'deployment.rollback' ? answerRollback(event) : ignored(`${type} events tell of no deploy`);
}
