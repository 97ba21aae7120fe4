import { InvalidArgumentError, Option, type Command } from 'commander';

function parsePort(text: string): number {
  if (!/^\d+$/.test(text.trim()) || Number(text) > 65535)
    throw new InvalidArgumentError('A port is a number from 0 to 65535.');
  return Number(text);
}

export const portOption = (port: number) =>
  new Option('--port <port>', 'port to listen on').env('PORT').default(port).argParser(parsePort);

export function addressOptions(command: Command, port: number): Command {
  return command.addOption(portOption(port)).option('--host <address>', 'address to listen on', '127.0.0.1');
}
