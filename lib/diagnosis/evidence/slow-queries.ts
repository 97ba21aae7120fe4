import { examineSite } from '../spans/examine-site';
import { nameIn } from '../spans/show';
import { quote } from '../words/quote';

/** Statements that take longer than they did, as their callers see them. */
export const examineSlowQueries = examineSite({
  site: 'query',
  what: 'slow queries',
  clears: ({ type, node, calleeId }) => (type === 'call' && node.span.statement ? calleeId : null),
  tell: ({ scope, name, reading, figures }) => ({
    kind: 'slow_query',
    title: `Queries ${reading.calleeId === null ? 'of' : 'to'} ${name} became slow`,
    text: `${quote(reading.operation)} from ${nameIn(scope, reading.serviceId)} takes ${figures}.`,
    fix: `Look for locks, a missing index or a changed plan behind ${quote(reading.operation)}.`,
  }),
});
