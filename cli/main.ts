#!/usr/bin/env node
import manifest from '../package.json';
import { requireNode } from './node-version';

requireNode(manifest.engines.node);
void import('./program').then(({ runProgram }) => runProgram());
