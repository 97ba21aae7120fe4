import { z } from 'zod';
import { applicationIdOf } from '@/lib/services/find';

/** What an id holds: the project to pass to `context.project`, and the name of the service or host there. */
export interface Named {
  project: string;
  name: string;
}

function idArgument(pattern: RegExp, form: string) {
  return z
    .string({ error: form })
    .trim()
    .transform((id, context): Named => {
      const [, project, name] = pattern.exec(id) ?? [];
      if (project && name) return { project, name };
      context.addIssue(form);
      return z.NEVER;
    });
}

/** Namespace and kind are not compared, so an id outlives what telemetry later says of them. */
export const applicationArgument = idArgument(
  /^([^:]+):[^:]*:[^:]*:(.+)$/,
  'must be the full id PROJECT_ID:NAMESPACE:KIND:NAME, such as default:default:Service:checkout; list_applications gives it',
);

export const nodeArgument = idArgument(
  /^([^:]+):(.+)$/,
  'must be the full id PROJECT_ID:NAME, such as default:web-1; list_nodes gives it',
);

export function applicationId(service: Named & { namespace?: string; workloadKind?: string | null }): string {
  const { project, name, namespace = 'default', workloadKind = null } = service;
  return applicationIdOf({ projectId: project, name, namespace, workloadKind });
}

export const nodeId = ({ project, name }: Named) => `${project}:${name}`;
