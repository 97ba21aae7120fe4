import { writeFileSync } from 'node:fs';
import { REFERENCE_PATH, renderReference } from './reference';

writeFileSync(REFERENCE_PATH, renderReference());
