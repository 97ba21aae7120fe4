import { examineSite, type Told } from '../spans/examine-site';
import { nameIn } from '../spans/show';
import { quote } from '../words/quote';

function textOf({ scope, slowdown, name, reading, figures }: Told): string {
  const { type, operation, serviceId, calleeId } = reading;
  if (type === 'own')
    return `Not counting what it waits for, ${name} takes for ${quote(operation)} ${figures}.`;
  if (type !== 'call')
    return `${name} stalls: a call from ${nameIn(scope, serviceId)} to ${nameIn(scope, calleeId)} waits outside the callee's span for ${figures}.`;
  if (calleeId === slowdown.serviceId)
    return `${name} answers ${quote(operation)} of ${nameIn(scope, serviceId)} in ${figures}.`;
  if (calleeId === null) return `The call ${quote(operation)} of ${name} takes ${figures}.`;
  return `The calls that ${name} makes lengthened alike, which points to it and not to what it calls: ${quote(operation)} takes ${figures}.`;
}

/** A service that is slow itself, as opposed to waiting for one that is. */
export const examineOwnTime = examineSite({
  site: 'own',
  what: 'own time',
  clears: ({ type, serviceId, calleeId, node }) => {
    if (type === 'own') return serviceId;
    return type === 'call' && !node.span.statement ? calleeId : null;
  },
  tell: (told) => ({
    kind: 'latency',
    title: `${told.name} became slow`,
    text: textOf(told),
    fix: `Open the sample trace to see where ${told.name} spends the time; restart or scale it if it is saturated.`,
  }),
});
