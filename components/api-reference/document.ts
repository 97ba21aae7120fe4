import type { Schema } from './schema';

type Content = Record<string, { schema?: Schema }>;

export interface Parameter {
  name: string;
  in: 'path' | 'query';
  required?: boolean;
  description?: string;
  schema: Schema;
}

interface Answer {
  description: string;
  content?: Content;
}

type OrReference<Thing> = Thing | { $ref: string };

interface Described {
  operationId: string;
  summary: string;
  /** Who may call. */
  description: string;
  tags: string[];
  security: Record<string, string[]>[];
  parameters: OrReference<Parameter>[];
  requestBody?: { required?: boolean; content: Content };
  responses: Record<string, OrReference<Answer>>;
}

/** As much of OpenAPI as kogut's own document uses. */
interface OpenApi {
  tags: { name: string }[];
  paths: Record<string, Record<string, Described>>;
  components: { parameters: Record<string, Parameter>; responses: Record<string, Answer> };
}

export interface Route extends Omit<Described, 'parameters' | 'responses'> {
  method: string;
  path: string;
  parameters: Parameter[];
  answers: (Answer & { status: string })[];
}

export interface Subject {
  name: string;
  anchor: string;
  routes: Route[];
}

function resolve<Thing extends object>(thing: OrReference<Thing>, shared: Record<string, Thing>): Thing {
  return '$ref' in thing ? shared[thing.$ref.replace(/.*\//, '')]! : thing;
}

export function subjectsOf(document: object): Subject[] {
  const { tags, paths, components } = document as OpenApi;
  const routes = Object.entries(paths).flatMap(([path, byMethod]) =>
    Object.entries(byMethod).map(([method, { parameters, responses, ...rest }]) => ({
      ...rest,
      method: method.toUpperCase(),
      path,
      parameters: parameters.map((parameter) => resolve(parameter, components.parameters)),
      answers: Object.entries(responses).map(([status, answer]) => ({
        status,
        ...resolve(answer, components.responses),
      })),
    })),
  );
  routes.sort((a, b) => a.path.localeCompare(b.path));
  return tags.map(({ name }) => ({
    name,
    anchor: name.toLowerCase().replaceAll(' ', '-'),
    routes: routes.filter((route) => route.tags.includes(name)),
  }));
}

/** The routes that have every word somewhere, in the subjects that have any. */
export function narrow(subjects: Subject[], search: string): Subject[] {
  const words = search.toLowerCase().split(/\s+/);
  const matches = ({ method, path, summary, operationId, tags }: Route) => {
    const text = [method, path, summary, operationId, ...tags].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  };
  return subjects
    .map((subject) => ({ ...subject, routes: subject.routes.filter(matches) }))
    .filter(({ routes }) => routes.length > 0);
}
