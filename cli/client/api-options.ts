import { Option, type Command } from 'commander';
import { EXITS } from './exits';

export interface ApiFlags {
  url?: string;
  project?: string;
}

export interface ReadFlags extends ApiFlags {
  json?: boolean;
}

/** The flags of every command that calls a running kogut. The token has none, since `ps` shows flags. */
export function apiCommand(command: Command, byDefault = "the token's own"): Command {
  return command
    .addOption(new Option('--url <url>', 'the address of kogut').env('KOGUT_URL'))
    .addOption(new Option('--project <name>', `the project (default: ${byDefault})`).env('KOGUT_PROJECT'))
    .exitOverride(({ exitCode }) => process.exit(exitCode && EXITS.wrongInput));
}
