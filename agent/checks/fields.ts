import { z } from 'zod';
import { commandCheck, MOST_COMMANDS } from '@/lib/checks/hosted/frames';
import { DAY, MINUTE, SECOND } from '@/lib/platform/duration';
import { duration, line } from '@/lib/platform/fields';
import { readTargetRule } from './target-rules';

const LIST_HELP =
  'must be a list with the program first, such as ["/usr/local/bin/check_queue", "-w", "10"]; there is no shell';

/** A program with its arguments, rather than a path with a space in it. */
const WHOLE_LINE = /^[^/]*\s|\s[-/]/;

const command = z.strictObject({
  name: commandCheck.shape.name,
  service: commandCheck.shape.service,
  command: z
    .array(z.string().regex(/^[^\0]*$/, 'must not contain NUL'), LIST_HELP)
    .refine(([program = '']) => program.trim() !== '' && !WHOLE_LINE.test(program), LIST_HELP),
  everyMs: duration(SECOND, DAY).default(MINUTE),
  timeoutMs: duration(100, 10 * MINUTE).optional(),
});
export type CommandSettings = z.output<typeof command>;

const commands = z
  .array(command)
  .max(MOST_COMMANDS)
  .superRefine((all, context) => {
    all.forEach(({ name, service }, at) => {
      if (all.findIndex((other) => other.name === name && other.service === service) < at)
        context.addIssue({ code: 'custom', path: [at, 'name'], message: 'is used twice in its service' });
    });
  });

const target = line(300).refine(
  (text) => readTargetRule(text) !== null,
  'must be a host, *.domain, address or CIDR range, with an optional port, such as 10.0.0.0/8:5432',
);

/** The keys of the agent's file that concern checks. */
export const checkSettings = {
  check: commands.default([]),
  /** What kogut may have this host reach. Anything when absent, nothing when empty. */
  checkTargets: z.array(target, 'must be a list of targets; [] refuses all').optional(),
};
export type CheckSettings = z.output<z.ZodObject<typeof checkSettings>>;
