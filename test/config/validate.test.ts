import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test, vi } from 'vitest';
import { runValidate } from '@/cli/validate';
import { createFolder } from '../support/process';

const folder = createFolder();
const path = join(folder.path, 'kogut.toml');
afterAll(folder.remove);

const printed = { text: '' };

function validate(content, flags = {}) {
  writeFileSync(path, content);
  const write = vi
    .spyOn(process.stdout, 'write')
    .mockImplementation((text) => Boolean((printed.text = text)));
  const once = vi.spyOn(process.stdout, 'once').mockReturnThis();
  try {
    runValidate(path, flags);
    return {
      code: process.exitCode ?? 0,
      lines: printed.text.replaceAll(path, 'FILE').trimEnd().split('\n'),
    };
  } finally {
    process.exitCode = undefined;
    write.mockRestore();
    once.mockRestore();
  }
}

const FILES = {
  kogut:
    '[[service]]\nname = "café"\n\n[[service.check]]\nname = "a"\nkind = "tcp"\ntarget = "127.0.0.1:1"\nevery = "90s"\n',
  agent:
    'url = "http://127.0.0.1:1"\n\n[[check]]\nname = "café"\nservice = "mail"\ncommand = ["true"]\nevery = "90s"\n',
};

test('every fault is named once, also beside and inside others', () => {
  const text = `[retension]
[[service]]
nmae = "api"
public = "yes"
[[service.check]]
name = "a"
kind = "htp"
target = "\${NO_HOST}/\${NO_PATH}"
evry = "30s"
method = "PSOT"
[[service.check]]
name = "a"
kind = "heartbeat"
every = "\${NO_EVERY}"`;
  expect(validate(text)).toEqual({
    code: 1,
    lines: [
      'FILE:1: retension is not a known key; did you mean retention?',
      'FILE:3: service.nmae is not a known key; did you mean name?',
      'FILE:4: service.public must be true or false',
      expect.stringMatching(/^FILE:7: service.check.kind must be one of .*; did you mean http\?$/),
      'FILE:8: service.check.target needs the environment variable NO_HOST, which is not set',
      'FILE:8: service.check.target needs the environment variable NO_PATH, which is not set',
      'FILE:9: service.check.evry is not a known key; did you mean every?',
      expect.stringMatching(/^FILE:10: service.check.method must be one of .*; did you mean POST\?$/),
      'FILE:12: service.check.name is used twice in this service',
      'FILE:14: service.check.every needs the environment variable NO_EVERY, which is not set',
      '10 faults',
    ],
  });
});

test('a clean file is summed up, with a note on a name that is nearly one of its own', () => {
  expect(validate(`${FILES.kogut}[[service]]\nname = "web"\ndepends_on = ["cafe"]\n[server]`)).toEqual({
    code: 0,
    lines: [
      'FILE is valid: 2 [[service]], 1 [[service.check]], [server]',
      'Note: service "web" names the service "cafe", which is not in this file; did you mean "café"?',
    ],
  });
  expect(validate(FILES.agent).lines).toEqual(['FILE is valid for the agent: 1 [[check]]']);
});

test('--allow-unset passes over secrets, and over nothing else', () => {
  const text = '[[alert]]\nkind = "webhook"\nurl = "${NO_HOOK}"\n';
  expect(validate(text, { allowUnset: true })).toEqual({
    code: 0,
    lines: ['FILE is valid: 1 [[alert]]', 'Not checked, since they are unset: NO_HOOK'],
  });
  expect(validate(`${text}allow_private = 1`, { allowUnset: true }).code).toBe(1);
});

test.each([
  ['a BOM and CRLF', (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`, 'is valid'],
  [
    'capitals and a spaced duration',
    (text) => text.replace('every = "90s"', 'EVERY = "1 m 30 S"'),
    'is valid',
  ],
  ['UTF-16', (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'), 'save it as UTF-8'],
  ['Windows-1252', (text) => Buffer.from(text, 'latin1'), 'save it as UTF-8'],
  ['curly quotes', (text) => text.replace('"90s"', '“90s”'), 'straight quotes'],
  ['a Windows path', (text) => text.replace('café', 'C:\\Program Files\\x'), 'single quotes'],
  ['a no-break space', (text) => text.replace('every =', 'every\u00a0='), 'no-break'],
  ['CR alone', (text) => text.replaceAll('\n', '\r'), 'CR alone'],
  ['a Markdown fence', (text) => `\`\`\`toml\n${text}`, 'came with the example'],
  ['a bare duration', (text) => text.replace('"90s"', '1h30m'), 'in quotes'],
  ['a capital True', (text) => `${text}paused = True\n`, 'small letters'],
])('%s gives the clean result or names the cause', (_name, vary, words) => {
  for (const text of Object.values(FILES)) expect(validate(vary(text)).lines[0]).toContain(words);
});
