import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeTool } from '@/lib/mcp/describe-tool';
import { listedPrompts } from '@/lib/mcp/prompts';
import { TOOLS } from '@/lib/mcp/tools/registry';

const manual = readFileSync(new URL('../../docs/mcp.md', import.meta.url), 'utf8');

/** Each row of the table under a heading, as its name and its arguments. */
function rowsUnder(heading) {
  const section = manual.split(`\n## ${heading}\n`)[1].split('\n## ')[0];
  return [...section.matchAll(/^\| `(\w+)` +\|([^|]*)\|/gm)].map(([, name, cell]) => [name, cell.trim()]);
}

test('the manual lists every tool with its arguments', () => {
  const rows = TOOLS.map(describeTool).map(({ name, inputSchema: { properties = {}, required = [] } }) => [
    name,
    Object.keys(properties)
      .filter((key) => key !== 'project_id' || required.includes(key))
      .map((key) => (required.includes(key) ? `**\`${key}\`**` : `\`${key}\``))
      .join(', '),
  ]);
  expect(rowsUnder('Tools')).toEqual(rows);
});

test('the manual lists every prompt with its arguments', () => {
  expect(rowsUnder('Prompts')).toEqual(
    listedPrompts.map((prompt) => [
      prompt.name,
      prompt.arguments.map(({ name }) => `\`${name}\``).join(', '),
    ]),
  );
});
