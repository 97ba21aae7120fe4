import { checkCase } from './check-case';
import { readScript } from './read-script';
import { LeftOut, ScriptStore } from './script-store';

export interface Outcome {
  line: number;
  query: string;
  verdict: 'passed' | 'failed' | 'left out';
  reason: string;
}

export async function runScript(script: string): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  let store = new ScriptStore();
  for (const command of readScript(script)) {
    if (command.command === 'clear') store = new ScriptStore();
    else if (command.command === 'load') store.load(command);
    else {
      const { line, query } = command;
      const error = await checkCase(command, store).catch((thrown: Error) => thrown);
      const verdict = !error ? 'passed' : error instanceof LeftOut ? 'left out' : 'failed';
      outcomes.push({ line, query, verdict, reason: error?.message ?? '' });
    }
  }
  return outcomes;
}
