import { z } from 'zod';
import { problemBody } from '../http/problem';
import { VERSION } from '../version';
import type { Access } from './caller';
import type { Contract } from './contract';
import { subjectOf, SUBJECTS } from './subjects';

/** A contract, or the description of a hot route, which has ways of its own. */
export interface Described extends Omit<Contract, 'access'> {
  access: Access | 'intake' | 'address' | 'gatus' | 'mcp';
  /** The media types of a body that has no schema here. */
  consumes?: string[];
  /** By status, in place of the usual ones. */
  answers?: Record<number, string>;
}

const SESSION = { session: [] };

const ACCESS: Record<Described['access'], { description: string; security: object[] }> = {
  anyone: { description: 'Needs no credentials.', security: [] },
  session: { description: 'Needs a signed-in person.', security: [SESSION] },
  admin: { description: "Needs an admin's session.", security: [SESSION] },
  read: {
    description: 'Needs a session, or a `read` or `write` token.',
    security: [SESSION, { token: ['read'] }, { token: ['write'] }],
  },
  ping: {
    description: "Needs an admin's or an editor's session, or a `ping` or `write` token.",
    security: [SESSION, { token: ['ping'] }, { token: ['write'] }],
  },
  intake: { description: 'Needs an `agent` token.', security: [{ token: ['agent'] }] },
  address: { description: "The heartbeat's token in the address is the only credential.", security: [] },
  gatus: { description: 'Needs the token that the endpoint had in Gatus.', security: [{ gatus: [] }] },
  mcp: {
    description: "Needs an OAuth access token, an `mcp` token or a service account's key.",
    security: [{ token: ['mcp'] }],
  },
  deploy: { description: 'Needs a `deploy` token.', security: [{ token: ['deploy'] }] },
  write: {
    description: "Needs an admin's or an editor's session, or a `write` token.",
    security: [SESSION, { token: ['write'] }],
  },
};

const PROBLEMS = {
  BadRequest: 'The path, the query or the JSON cannot be read',
  Unauthorized: 'Credentials are missing or not valid',
  Forbidden: 'The role, the scope or the Origin header does not allow this',
  NotFound: 'No such thing in the project, or no such project',
  TooLarge: 'The body is over the limit',
  Invalid: 'A field of the body is not valid',
  Other: 'Any other refusal or failure; 429 and 503 come with Retry-After',
};

function jsonSchema(schema: z.ZodType, io: 'input' | 'output') {
  const { $schema, ...described } = z.toJSONSchema(schema, { io, unrepresentable: 'any' });
  return described;
}

function parameters(schema: z.ZodObject | undefined, place: 'path' | 'query') {
  if (!schema) return [];
  const { properties = {}, required = [] } = jsonSchema(schema, 'input');
  return Object.entries(properties).map(([name, field]) => ({
    name,
    in: place,
    required: required.includes(name),
    schema: field,
  }));
}

function success({ output, produces, created }: Described) {
  if (produces)
    return { 200: { description: 'OK', content: { [produces]: { schema: { type: 'string' } } } } };
  if (!output) return { 204: { description: 'Done' } };
  const content = { 'application/json': { schema: jsonSchema(output, 'output') } };
  return created ? { 201: { description: 'Created', content } } : { 200: { description: 'OK', content } };
}

function problems({ access, params, query, body }: Described) {
  const named = (name: keyof typeof PROBLEMS) => ({ $ref: `#/components/responses/${name}` });
  return {
    ...((params ?? query ?? body) && { 400: named('BadRequest') }),
    ...(access !== 'anyone' && {
      401: named('Unauthorized'),
      403: named('Forbidden'),
      404: named('NotFound'),
    }),
    ...(body && { 413: named('TooLarge'), 422: named('Invalid') }),
    default: named('Other'),
  };
}

function responses(contract: Described) {
  if (!contract.answers) return { ...success(contract), ...problems(contract) };
  return Object.fromEntries(
    Object.entries(contract.answers).map(([status, description]) => [status, { description }]),
  );
}

function describe(contract: Described) {
  const { name, summary, access, path, params, query, body, consumes } = contract;
  const project = ['read', 'ping', 'write', 'intake'].includes(access)
    ? [{ $ref: '#/components/parameters/project' }]
    : [];
  return {
    operationId: name,
    summary,
    tags: [subjectOf(path)],
    ...ACCESS[access],
    ...(contract.instanceWide && {
      description: `${ACCESS[access].description} A caller limited to some projects is refused.`,
    }),
    parameters: [...parameters(params, 'path'), ...parameters(query, 'query'), ...project],
    ...(body && {
      requestBody: { required: true, content: { 'application/json': { schema: jsonSchema(body, 'input') } } },
    }),
    ...(consumes && { requestBody: { content: Object.fromEntries(consumes.map((type) => [type, {}])) } }),
    responses: responses(contract),
  };
}

function components() {
  const content = { 'application/problem+json': { schema: { $ref: '#/components/schemas/Problem' } } };
  return {
    schemas: { Problem: jsonSchema(problemBody, 'output') },
    responses: Object.fromEntries(
      Object.entries(PROBLEMS).map(([name, description]) => [name, { description, content }]),
    ),
    parameters: {
      project: {
        name: 'project',
        in: 'query',
        description: "A project's id or name. Without it, the token's own project or `default`",
        schema: { type: 'string' },
      },
    },
    securitySchemes: {
      session: { type: 'apiKey', in: 'cookie', name: 'kogut_session' },
      token: { type: 'http', scheme: 'bearer', description: 'An API token, which starts with `kg_`' },
      gatus: { type: 'http', scheme: 'bearer', description: "An imported external endpoint's token" },
    },
  };
}

export function openApiDocument(contracts: Described[]): Record<string, unknown> {
  const paths: Record<string, Record<string, unknown>> = {};
  for (const contract of contracts) {
    (paths[contract.path] ??= {})[contract.method.toLowerCase()] = describe(contract);
  }
  return {
    openapi: '3.1.0',
    info: { title: 'kogut', version: VERSION, license: { name: 'MIT', identifier: 'MIT' } },
    servers: [{ url: '/' }],
    tags: SUBJECTS.map((name) => ({ name })),
    paths,
    components: components(),
  };
}
