import Ajv from 'ajv';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { configJsonSchema } from '@/lib/config/json-schema';

const isValid = new Ajv({ strictTypes: false }).compile(configJsonSchema());

// Editors hand dates over as text.
const errorsOf = (text) => (isValid(JSON.parse(JSON.stringify(parse(text)))) ? null : isValid.errors);

const CHECK = '[[service]]\nname = "api"\n[[service.check]]\nname = "a"\nkind = "http"\ntarget = "${URL}"\n';

test.each([
  `${CHECK}every = "1h 30m"\nmethod = "\${METHOD}"`,
  `${CHECK}every = "\${EVERY}"`,
  '[[service]]\nname = "api"\ndepends_on = "db"',
  '[[host]]\nname = "web-1"\nalerts = { cpu = false, memory = "off", disk = 85 }',
  '[reminders]\ncritical = "0s"',
])('it takes %j', (text) => expect(errorsOf(text)).toBeNull());

test.each([
  `${CHECK}every = 30`,
  `${CHECK}every = "soon"`,
  `${CHECK}everyMs = 30000`,
  `${CHECK}method = "FETCH"`,
  CHECK.replace('http', 'htp'),
  '[[service]]\npublic = true',
  '[retension]',
])('it refuses %j', (text) => expect(errorsOf(text)).not.toBeNull());
