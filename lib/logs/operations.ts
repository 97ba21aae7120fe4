import { implement, type Operation } from '@/lib/platform/operations/operation';
import { getLogHistogram, listLogPatterns, searchLogs, tailLogs } from './contracts';
import { findLogs } from './read/search';
import { chartLogs, rankPatterns } from './read/summaries';
import { followLogs } from './read/tail';

export const logOperations: Operation[] = [
  implement(searchLogs, ({ query }, { projectIds }) => findLogs(projectIds, query)),
  implement(tailLogs, ({ query }, { projectIds }) => followLogs(projectIds, query)),
  implement(getLogHistogram, ({ query }, { projectIds }) => chartLogs(projectIds, query)),
  implement(listLogPatterns, ({ query }, { projectIds }) => rankPatterns(projectIds, query)),
];
