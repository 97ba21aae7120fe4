import { examineSite } from '../spans/examine-site';
import { nameIn } from '../spans/show';

/** Time that passes between a caller's span and its callee's. */
export const examineNetwork = examineSite({
  site: 'network',
  what: 'network delay',
  clears: ({ type, calleeId }) => (type === 'gap' ? calleeId : null),
  tell: ({ scope, slowdown, name, reading, figures }) => ({
    kind: 'network',
    title: `Calls ${reading.calleeId === slowdown.serviceId ? 'to' : 'from'} ${name} are delayed on the way`,
    text: `Between the spans of ${nameIn(scope, reading.serviceId)} and ${nameIn(scope, reading.calleeId)}, on the network or in a queue, a call spends ${figures}.`,
    fix: `Check the network of ${name}, any proxy in front of it, and whether connections wait to be accepted.`,
  }),
});
