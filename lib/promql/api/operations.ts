import type { Contract } from '@/lib/platform/operations/contract';
import { implement, type Context, type Operation } from '@/lib/platform/operations/operation';
import { VERSION } from '@/lib/platform/version';
import { answerLabelNames, answerLabelValues, answerMetadata, answerSeries } from './answer-lists';
import { answerInstant, answerRange, type Call } from './answer-queries';
import * as contracts from './contracts';
import { badParameter, readParameters } from './parameters';
import { fail, succeed, type Answer } from './respond';

/** Clients choose their features by this. Grafana takes any server that lists `features` for Mimir. */
const BUILD = {
  version: '3.0.0',
  revision: `kogut ${VERSION}`,
  branch: '',
  buildUser: '',
  buildDate: '',
  goVersion: '',
};

/** In the form of Prometheus's API. */
type ListRuleGroups = (projectIds: string[]) => Promise<{ rules: { alerts: unknown[] }[] }[]>;
type Answering = (call: Call) => Promise<Answer>;
type Route = Contract & { access: 'read'; produces: string };

const plain = (data: unknown): Answer => ({ data: [JSON.stringify(data)] });

async function respond({ request, projectIds }: Context, answer: Answering): Promise<Response> {
  try {
    return succeed(
      await answer({ projectIds, parameters: await readParameters(request), signal: request.signal }),
    );
  } catch (error) {
    return fail(error);
  }
}

const get = (contract: Route, answer: Answering) =>
  implement(contract, (_, context) => respond(context, answer));

function getOrPost(contract: Route, answer: Answering): Operation[] {
  const { name, summary } = contract;
  const byForm = { name: `${name}ByForm`, summary: `${summary}; the parameters may be in a form` };
  return [get(contract, answer), get({ ...contract, ...byForm, method: 'POST' }, answer)];
}

export const prometheusOperations = (listRuleGroups: ListRuleGroups): Operation[] => [
  ...getOrPost(contracts.instantQuery, answerInstant),
  ...getOrPost(contracts.rangeQuery, answerRange),
  ...getOrPost(contracts.series, answerSeries),
  ...getOrPost(contracts.labelNames, answerLabelNames),
  ...getOrPost(contracts.exemplars, () => Promise.resolve(plain([]))),
  implement(contracts.labelValues, ({ params }, context) =>
    respond(context, (call) => answerLabelValues(call, params.name)),
  ),
  get(contracts.metadata, answerMetadata),
  get(contracts.buildInfo, () => Promise.resolve(plain(BUILD))),

  get(contracts.rules, async ({ projectIds, parameters }) => {
    const type = parameters.get('type')?.toLowerCase() || 'alert';
    if (type !== 'alert' && type !== 'record')
      throw badParameter('type', `not supported value ${JSON.stringify(type)}`);
    return plain({ groups: type === 'alert' ? await listRuleGroups(projectIds) : [] });
  }),

  get(contracts.alerts, async ({ projectIds }) => {
    const rules = (await listRuleGroups(projectIds)).flatMap((group) => group.rules);
    return plain({ alerts: rules.flatMap((rule) => rule.alerts) });
  }),
];
