import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

// Turbopack imports an external package through a link, .next/node_modules/NAME-HASH, and npm packs no
// links. The plain name resolves wherever kogut is installed.
const LINKS = '.next/node_modules';
const HASH = /-[0-9a-f]{16}$/;

const aliases = (existsSync(LINKS) ? readdirSync(LINKS) : []).flatMap((name) =>
  name.startsWith('@') ? readdirSync(join(LINKS, name)).map((inScope) => `${name}/${inScope}`) : name,
);

for (const file of readdirSync('.next/server', { recursive: true, encoding: 'utf8' })) {
  if (!file.endsWith('.js')) continue;
  const path = join('.next/server', file);
  const code = readFileSync(path, 'utf8');
  const plain = aliases.reduce((text, alias) => text.replaceAll(alias, alias.replace(HASH, '')), code);
  if (plain !== code) writeFileSync(path, plain);
}
rmSync(LINKS, { recursive: true, force: true });
