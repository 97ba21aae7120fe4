import type { z } from 'zod';
import type { Caller } from '@/lib/platform/operations/caller';
import type { CallInput, Contract, Output } from '@/lib/platform/operations/contract';

/** The project that a call is about, as the caller may see it now. */
export interface ChosenProject {
  id: string;
  name: string;
  /** Itself, or the members of a view. */
  projectIds: string[];
  /** Runs one of the panel's operations there, with the caller's rights. */
  call: <C extends Contract>(contract: C, input: CallInput<C>) => Promise<Output<C>>;
}

export interface ToolContext {
  caller: Caller;
  /** The project in an id, else the call's `project_id`, else the selected one, else the credential's own. */
  project: (fromId?: string) => Promise<ChosenProject>;
  /** Every project that the caller may read. */
  projects: () => Promise<{ id: string; name: string }[]>;
  /** Stores the choice. It is `shared` when all who hold the credential get it, for want of a session. */
  select: (projectId: string) => Promise<{ shared: boolean }>;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject, Result extends z.ZodObject = z.ZodObject> {
  name: string;
  /** When to use it, and what to call next. */
  description: string;
  /** Left out for a tool that only reads. */
  changes?: { destructive: boolean; idempotent: boolean };
  /** The result's keys, at any depth, that hold text written by visitors, logs, spans or checked targets. */
  untrusted?: string[];
  input: Input;
  /** Kept shallow, since every tool's schemas are sent to the model. */
  output: Result;
  run(input: z.output<Input>, context: ToolContext): Promise<z.input<Result>>;
}

export function defineTool<Input extends z.ZodObject, Result extends z.ZodObject>(
  tool: Tool<Input, Result>,
): Tool {
  return tool;
}
