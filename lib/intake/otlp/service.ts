import { textOf, type Attributes } from './attributes';

/** Who a resource says it is. What it does not say is the empty text. */
export function serviceOf(resource: Attributes) {
  const text = (key: string) => textOf(resource.get(key));
  return {
    name: text('service.name'),
    namespace: text('service.namespace'),
    instanceId: text('service.instance.id'),
    environment: text('deployment.environment.name') || text('deployment.environment'),
  };
}
