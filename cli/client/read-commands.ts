import { InvalidArgumentError, Option, type Command } from 'commander';
import { apiCommand } from './api-options';
import type { ChecksFlags } from './checks';
import type { IncidentsFlags } from './incidents';
import type { StatusFlags } from './status';

function wordOption(flags: string, description: string, words: string[]): Option {
  return new Option(flags, description).choices(words).argParser((typed) => {
    const word = typed.trim().toLowerCase();
    if (!words.includes(word)) throw new InvalidArgumentError(`Use one of ${words.join(', ')}.`);
    return word;
  });
}

function readCommand(program: Command, name: string, description: string, exits: string): Command {
  return apiCommand(program.command(name))
    .description(description)
    .option('--json', 'print JSON in place of a table')
    .addHelpText(
      'after',
      `\nKOGUT_TOKEN holds a token with the read scope.\n\nExit codes:\n${exits}\n` +
        '  2  wrong flags, address or project\n  3  the token was refused\n  4  kogut cannot answer',
    );
}

export function defineReadCommands(program: Command): void {
  const statusExits = '  0  nothing is down\n  1  a service or a host is down';
  readCommand(program, 'status', 'show services, worst first, and open incidents', statusExits)
    .option('--all', 'list every service, not only the first 25')
    .action(async (flags: StatusFlags) => (await import('./status')).runStatus(flags));

  readCommand(program, 'incidents', 'list open incidents, then resolved ones', '  0  listed')
    .option('--open', 'only open ones')
    .addOption(
      wordOption('--range <range>', 'how far back resolved ones go', [
        '1h',
        '24h',
        '7d',
        '30d',
        '1y',
      ]).default('7d'),
    )
    .option('--service <name>', 'only those of this service')
    .option('--host <name>', 'only those of this host')
    .action(async (flags: IncidentsFlags) => (await import('./incidents')).runIncidents(flags));

  const statuses = ['up', 'degraded', 'down', 'pending', 'unknown', 'paused'];
  readCommand(program, 'checks', 'list checks, worst first', '  0  listed')
    .argument('[text]', "part of a check's name, target or service")
    .addOption(wordOption('--status <status>', 'only those in this state', statuses))
    .option('--service <name>', 'only those of this service')
    .option('--kind <kind>', 'only this kind, such as http or heartbeat')
    .action(async (text: string | undefined, flags: ChecksFlags) =>
      (await import('./checks')).runChecks(text, flags),
    );
}
