import { fillTemplate } from '@/lib/platform/operations/contract';
import type { Parameter, Route } from './document';
import { exampleOf } from './schema';

const quoted = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;

function valueOf({ name, schema }: Parameter): string {
  const example = schema.examples?.[0] ?? exampleOf(schema);
  return example === '…' ? name.toUpperCase() : encodeURIComponent(String(example));
}

function credentialsOf({ security, method }: Route, origin: string): string[] {
  const accepts = (scheme: string) => security.some((way) => scheme in way);
  if (accepts('token')) return ['-H "Authorization: Bearer $KOGUT_TOKEN"'];
  if (accepts('gatus')) return ['-H "Authorization: Bearer $GATUS_TOKEN"'];
  if (!accepts('session')) return [];
  return ['-b cookies.txt', ...(method === 'GET' ? [] : [`-H ${quoted(`Origin: ${origin}`)}`])];
}

function bodyOf({ requestBody }: Route): string[] {
  const [type, { schema } = {}] = Object.entries(requestBody?.content ?? {})[0] ?? [];
  if (!type || type === 'text/plain') return [];
  const data = schema ? `-d ${quoted(JSON.stringify(exampleOf(schema)))}` : '--data-binary @FILE';
  return [`-H ${quoted(`Content-Type: ${type}`)}`, data];
}

/** A call with only what the route requires, or gives an example of. */
export function curlLine(route: Route, origin: string): string {
  const required = (place: Parameter['in']) =>
    route.parameters
      .filter((parameter) => parameter.in === place && (parameter.required || parameter.schema.examples))
      .map((parameter) => [parameter.name, valueOf(parameter)] as const);
  const path = fillTemplate(route.path, Object.fromEntries(required('path')));
  const query = required('query').map((pair) => pair.join('='));
  return [
    'curl',
    ...(route.method === 'GET' ? [] : [`-X ${route.method}`]),
    quoted(origin + path + (query.length > 0 ? `?${query.join('&')}` : '')),
    ...credentialsOf(route, origin),
    ...(route.operationId === 'signIn' ? ['-c cookies.txt', `-H ${quoted(`Origin: ${origin}`)}`] : []),
    ...bodyOf(route),
  ].join(' ');
}
