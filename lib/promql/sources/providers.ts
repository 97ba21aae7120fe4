import { activeProjects } from '@/lib/access/projects';
import { matchesValue } from '@/lib/series/matcher';
import type { Labels } from '@/lib/series/schema';
import type { StoredSeries } from '../source';
import { checkRuns } from './checks';
import { outside } from './outside';
import { pageViews } from './page-views';
import { NOTHING, type Provider } from './provider';
import { remoteLists } from './remote';
import { requests } from './requests';

const PROVIDERS = [outside, checkRuns, pageViews, requests];

/** Adds the label `project`, which keeps the series of several projects apart. */
function labelledWith(project: string, provider: Provider): Provider {
  function relabel<Series extends { labels: Labels }>(series: Series): Series {
    const own = series.labels.project;
    return { ...series, labels: { ...series.labels, ...(own && { exported_project: own }), project } };
  }
  function* relabelEach(all: Iterable<StoredSeries>) {
    for (const series of all) yield relabel(series);
  }
  return {
    describe: (projectId) => provider.describe(projectId),
    ...(provider.countSeries && { countSeries: provider.countSeries.bind(provider) }),
    async find(projectId, { matchers, range }, budget) {
      if (matchers.some((matcher) => matcher.name === 'project' && !matchesValue(matcher, project)))
        return NOTHING;
      const inner = matchers
        .filter(({ name }) => name !== 'project')
        .map((matcher) => (matcher.name === 'exported_project' ? { ...matcher, name: 'project' } : matcher));
      const finding = await provider.find(projectId, { matchers: inner, range }, budget);
      return {
        ...finding,
        series: finding.series.map(relabel),
        read: async () => relabelEach(await finding.read()),
      };
    },
  };
}

/** Asks each provider about each project, one after another. */
export async function askProviders<Answer>(
  projectIds: string[],
  ask: (provider: Provider, projectId: string) => Promise<Answer>,
  remote = remoteLists,
): Promise<Answer[]> {
  const projects = projectIds.length > 1 ? await activeProjects() : null;
  const answers: Answer[] = [];
  for (const projectId of projectIds) {
    const name = projects && (projects.find(({ id }) => id === projectId)?.name ?? projectId);
    for (const provider of [...PROVIDERS, remote])
      answers.push(await ask(name ? labelledWith(name, provider) : provider, projectId));
  }
  return answers;
}
