// The entry of the npm scripts that must work straight after a clone. Like all it imports, it needs no
// installed package; it also keeps to old syntax, so that an old Node gets as far as the version check.
import { readFileSync } from 'node:fs';
import { requireNode } from '../cli/node-version.js';

const manifest = readFileSync(new URL('../package.json', import.meta.url), 'utf8');
requireNode(manifest.replace(/^.*"node": "([^"]+)".*$/s, '$1'));

import('./tasks.js')
  .then(({ runTask }) => runTask(process.argv.splice(2, 1).join()))
  .catch((/** @type {Error} */ error) => {
    console.error(`kogut: ${error.message}`);
    process.exit(1);
  });
