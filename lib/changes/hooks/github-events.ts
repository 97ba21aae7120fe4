import { z } from 'zod';
import { line } from '@/lib/platform/fields';
import type { GithubFilters } from '../fields';
import { deployOf, type Report } from '../report';
import { anyLink, anyName, eventTime, parsePayload, sameName } from './delivery';

/** A deploy, or why the event is none. */
type Reading = { report: Report; vercelName?: string } | string;
type Reader = (payload: unknown, filters: Required<GithubFilters>) => Reading;

const PULL_REQUEST_TRIGGER = /^(pull_request|merge_group)/;
const FOR_PULL_REQUEST = 'the workflow ran for a pull request';

const login = z
  .object({ login: anyName })
  .transform((user) => user.login)
  .catch(null);
const anyId = z.number().nullable().catch(null);
const run = z.object({ id: anyId, run_attempt: z.number().catch(1), event: z.string() });

/** A run and the deployments that it makes are one deploy. */
const eventOfRun = ({ id, run_attempt }: z.infer<typeof run>, commit: string) =>
  `github run ${id ?? commit} ${run_attempt}`;
const ofCommit = (commit: string) => ({ ...deployOf(commit), commit });

const deploymentEvent = z.object({
  deployment: z.object({
    id: z.number(),
    sha: line(200),
    ref: anyName,
    environment: anyName,
    creator: login,
  }),
  deployment_status: z.object({
    state: z.string(),
    environment: anyName,
    log_url: anyLink,
    target_url: anyLink,
    created_at: eventTime,
  }),
  workflow_run: run.nullable().catch(null),
});

const readDeployment: Reader = (payload, { environments }) => {
  const {
    deployment,
    deployment_status: status,
    workflow_run: made,
  } = parsePayload(deploymentEvent, payload);
  if (status.state !== 'success') return `the deployment's state is ${status.state}, not success`;
  const environment = status.environment ?? deployment.environment ?? '';
  // With several projects in a repository, Vercel writes "Production – name".
  const [stage = '', vercelName] = environment.split(' – ');
  if (!environments.some((name) => sameName(name, environment) || sameName(name, stage)))
    return `the environment "${environment}" is not among those that count`;
  if (made && PULL_REQUEST_TRIGGER.test(made.event)) return FOR_PULL_REQUEST;
  const report = {
    ...ofCommit(deployment.sha),
    sender: `github environment ${environment.toLowerCase()}`,
    event: made ? eventOfRun(made, deployment.sha) : `github deployment ${deployment.id}`,
    ts: status.created_at,
    ref: deployment.ref,
    url: status.log_url ?? status.target_url,
    by: deployment.creator,
  };
  return { report, vercelName };
};

const releaseEvent = z.object({
  action: z.string(),
  release: z.object({
    id: anyId,
    tag_name: line(300),
    prerelease: z.boolean().catch(false),
    html_url: anyLink,
    published_at: eventTime,
    author: login,
  }),
});

const readRelease: Reader = (payload) => {
  const { action, release } = parsePayload(releaseEvent, payload);
  if (action !== 'published') return `the release's action is ${action}, not published`;
  if (release.prerelease) return 'it is a prerelease';
  const { id, tag_name, published_at: ts, html_url: url, author: by } = release;
  return {
    report: {
      ...deployOf(tag_name),
      sender: 'github release',
      event: `github release ${id ?? tag_name}`,
      ts,
      url,
      by,
    },
  };
};

const runEvent = z.object({
  action: z.string(),
  workflow: z.object({ name: anyName }).catch({ name: null }),
  workflow_run: run.extend({
    event: z.string().catch(''),
    name: anyName,
    conclusion: anyName,
    head_sha: line(200),
    head_branch: anyName,
    html_url: anyLink,
    updated_at: eventTime,
  }),
  sender: login,
});

const readRun: Reader = (payload, { workflows }) => {
  const { action, workflow, workflow_run: ran, sender } = parsePayload(runEvent, payload);
  if (action !== 'completed' || ran.conclusion !== 'success') return 'the run has not ended in success';
  // A workflow with `run-name` gives each run a name of its own.
  const name = workflows.find((named) => sameName(named, workflow.name) || sameName(named, ran.name));
  if (!name) return `the workflow "${workflow.name ?? ran.name}" is not among those that deploy`;
  if (PULL_REQUEST_TRIGGER.test(ran.event)) return FOR_PULL_REQUEST;
  const report = {
    ...ofCommit(ran.head_sha),
    sender: `github workflow ${name.toLowerCase()}`,
    event: eventOfRun(ran, ran.head_sha),
    ts: ran.updated_at,
    ref: ran.head_branch,
    url: ran.html_url,
    by: sender,
  };
  return { report };
};

export const READERS = new Map([
  ['deployment_status', readDeployment],
  ['release', readRelease],
  ['workflow_run', readRun],
]);
