import { implement, type Operation } from '@/lib/platform/operations/operation';
import { findSite } from '../sites/find';
import { getScriptError, listScriptErrors } from './contracts';
import { listErrors } from './list';
import { readError } from './read';

export const scriptErrorOperations: Operation[] = [
  implement(listScriptErrors, async ({ query }, { projectIds }) =>
    listErrors(await findSite(projectIds, query.site), query),
  ),
  implement(getScriptError, ({ params, query }, { projectIds }) => readError(projectIds, params.id, query)),
];
