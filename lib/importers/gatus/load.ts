import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join, sep } from 'node:path';
import { errorCode } from '@/lib/platform/errors';
import { parseYaml } from './parse-yaml';
import { Value } from './value';
import { expand } from './variables';

const MOST_BYTES = 16 * 1024 * 1024;

async function filesAt(path: string): Promise<{ path: string; name: string }[]> {
  const found = await stat(path).catch((error: unknown) => {
    const code = errorCode(error);
    throw new Error(`${path} ${code === 'ENOENT' ? 'does not exist' : `cannot be read (${code})`}`);
  });
  if (!found.isDirectory()) return [{ path, name: basename(path) }];
  // Kubernetes mounts each file a second time, in a folder whose name starts with two dots.
  const names = (await readdir(path, { recursive: true }))
    .filter((name) => /\.ya?ml$/i.test(name) && !name.split(sep).some((part) => part.startsWith('.')))
    .sort();
  if (names.length === 0) throw new Error(`${path} has no .yaml or .yml file`);
  return names.map((name) => ({ path: join(path, name), name }));
}

async function readText(path: string, name: string): Promise<string> {
  if ((await stat(path)).size > MOST_BYTES) throw new Error(`${name} is larger than 16 MiB`);
  const text = new TextDecoder().decode(await readFile(path)).replace(/\r\n?/g, '\n');
  const broken = text.search(/[\0\uFFFD]/);
  if (broken < 0) return text;
  throw new Error(`${name}:${text.slice(0, broken).split('\n').length}: the file must be saved as UTF-8`);
}

/** As Gatus joins files: keys are merged, lists are appended, and nothing else may be given twice. */
function merge(earlier: Value | undefined, later: Value): Value {
  if (!earlier?.isGiven) return later;
  const [first, second] = [earlier.content, later.content];
  if (second === null || second === first) return earlier;
  if (Array.isArray(first) && Array.isArray(second)) return new Value([...first, ...second], earlier.at);
  if (!(first instanceof Map && second instanceof Map))
    throw new Error(`${later.at}: this already has another value at ${earlier.at}`);
  const keys = new Map(first);
  for (const [key, value] of second) keys.set(key, merge(first.get(key), value));
  return new Value(keys, earlier.at);
}

/** The configuration in a file, or in all the YAML files below a folder. */
export async function loadConfig(
  path: string,
  environment: Record<string, string | undefined>,
): Promise<Value> {
  let config = new Value(null, path);
  for (const file of await filesAt(path)) {
    const part = parseYaml(expand(await readText(file.path, file.name), environment), file.name);
    if (part.isGiven && !(part.content instanceof Map))
      throw new Error(`${part.at}: a configuration of Gatus starts with a key, such as endpoints:`);
    config = merge(config, part);
  }
  return config;
}
