import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Ajv from 'ajv';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { readAgentTable } from '@/agent/settings';
import { configJsonSchema } from '@/lib/config/json-schema';
import { readSections } from '@/lib/config/sections';
import { parseToml } from '@/lib/config/toml';
import { readEdgeTable } from '@/lib/watchdog/edge/settings';
import { REFERENCE_PATH, renderReference } from '@/scripts/docs/reference';

const MANUAL = readdirSync('docs').filter((name) => name.endsWith('.md'));
const PAGES = ['README.md', 'CONTRIBUTING.md', 'CHANGELOG.md', ...MANUAL.map((name) => `docs/${name}`)];

const textOf = (path) => readFileSync(path, 'utf8');
const proseOf = (path) => textOf(path).replace(/^ *```.*?^ *```/gms, '');
const linksOf = (path) =>
  [...proseOf(path).matchAll(/`[^`\n]*`|\]\((?!\w+:)([^)\s]+)\)/g)].flatMap(([, link]) => link ?? []);

/** As GitHub makes them from headings. */
const anchorsOf = (path) =>
  [...proseOf(path).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );

test('the reference is what `npm run docs:reference` writes', () => {
  expect(textOf(REFERENCE_PATH)).toBe(renderReference());
});

test('the contents name every page', () => {
  const listed = ['README.md', ...linksOf('docs/README.md')];
  expect(MANUAL.filter((name) => !listed.includes(name))).toEqual([]);
});

test('every relative link leads to a file, and to a heading in it', () => {
  const isBroken = (page, link) => {
    const [file, anchor] = link.split('#');
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(path) || (anchor && !anchorsOf(path).includes(anchor));
  };
  const links = PAGES.flatMap((page) => linksOf(page).map((link) => [page, link]));
  expect(links.length).toBeGreaterThan(100);
  expect(links.filter(([page, link]) => isBroken(page, link))).toEqual([]);
});

// A word after ```toml names the file that an example is from.
const READERS = { kogut: readSections, agent: readAgentTable, edge: readEdgeTable };
const VALUES = { URL: 'https://hooks.acme.test/a', PAGERDUTY_KEY: 'a'.repeat(32) };
const fitsSchema = new Ajv({ strictTypes: false }).compile(configJsonSchema());

const examples = PAGES.flatMap((page) =>
  [...textOf(page).matchAll(/```toml *(\w*)\n(.*?)```/gs)].map(([, file, text]) => ({
    page,
    file: file || 'kogut',
    // A check that is shown alone stands under some service.
    text: text.startsWith('[[service.') ? `[[service]]\nname = "api"\n${text}` : text,
  })),
);

function variablesOf(text) {
  const valueOf = (name) =>
    Object.entries(VALUES).find(([ending]) => name.endsWith(ending))?.[1] ??
    `${name}-9f3b7c1d5e2a8046-q7w4z1x8`;
  return Object.fromEntries([...text.matchAll(/\$\{(\w+)\}/g)].map(([, name]) => [name, valueOf(name)]));
}

test.each(examples)('$page: example %# is a valid file', ({ file, text }) => {
  expect(parseToml(text, variablesOf(text), READERS[file]).faults, text).toBeUndefined();
  if (file !== 'kogut') return;
  // Editors hand dates over as text.
  fitsSchema(JSON.parse(JSON.stringify(parse(text))));
  expect(fitsSchema.errors, text).toBeNull();
});
