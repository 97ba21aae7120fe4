import { Option, type Command } from 'commander';
import { addressOptions, portOption } from './address-options';
import { defineClientProgram } from './client/program';
import { assertDatabaseEnvironment, configPaths, type Flags } from './environment';
import { DRAIN_MS, exitWithError, runUntilStopped } from './lifetime';
import { startPart } from './parts';

const dataOption = () =>
  new Option('--data <dir>', 'folder of the private database and its secret').env('KOGUT_DATA');

/** They all take the same flags, so that one service template can run any of them. */
function serverCommand(program: Command, name: string, description: string): Command {
  return addressOptions(program.command(name), 3000)
    .description(description)
    .addOption(dataOption())
    .addOption(new Option('--config <file>', 'configuration (default: ./kogut.toml)').env('KOGUT_CONFIG'));
}

// Each action imports what it needs, so that the others start fast and the supervisor stays small.
function defineProgram(): Command {
  const program = defineClientProgram();

  serverCommand(program, 'start', 'run web, a worker and, without DATABASE_URL, PostgreSQL').action(
    async (flags: Flags) => {
      const { startEverything } = await import('./start');
      await runUntilStopped((signal) => startEverything(flags, signal), 4 * DRAIN_MS);
    },
  );

  serverCommand(program, 'web', 'run the panel and the API on DATABASE_URL').action((flags: Flags) => {
    assertDatabaseEnvironment();
    return runUntilStopped(() => startPart({ name: 'web', options: flags }));
  });

  serverCommand(program, 'worker', 'run checks and send alerts on DATABASE_URL').action((flags: Flags) => {
    assertDatabaseEnvironment();
    return runUntilStopped(() => startPart({ name: 'worker', options: configPaths(flags) }));
  });

  serverCommand(program, 'migrate', 'bring the schema of DATABASE_URL up to date').action(async () => {
    assertDatabaseEnvironment({ needsSecret: false });
    const { prepareDatabase } = await import('./database');
    const applied = await prepareDatabase();
    console.log(`The schema is up to date (${applied} migration${applied === 1 ? '' : 's'} applied).`);
  });

  program
    .command('demo')
    .description('run kogut on throwaway data, with a sample shop to watch and break')
    .addOption(portOption(3000))
    .action(async ({ port }: { port: number }) => {
      const { startDemo } = await import('@/demo/start');
      await runUntilStopped((signal) => startDemo(port, signal), 4 * DRAIN_MS);
    });

  program
    .command('agent')
    .description('watch this server, and report to the kogut in the file, or at KOGUT_URL with KOGUT_TOKEN')
    .option('--config <file>', "the agent's TOML file")
    .option('--test', 'ask kogut whether it accepts the token, and exit')
    .action(async (flags: { config?: string; test?: boolean }) => {
      await import('@/agent/small-heap');
      const { runAgent } = await import('@/agent/run');
      await runAgent(flags);
    });

  program
    .command('reset-password')
    .description('give an account a new password and print it')
    .argument('<email>')
    .option('--stdin', 'read the new password from standard input instead of making one up')
    .addOption(dataOption())
    .action(async (email: string, flags: { data?: string; stdin?: boolean }) => {
      const { runResetPassword } = await import('./reset-password');
      await runResetPassword(email, flags);
    });

  return program;
}

export async function runProgram(): Promise<void> {
  try {
    await defineProgram().parseAsync();
  } catch (error) {
    exitWithError(error);
  }
}
