#!/usr/bin/env node
import '../tracing-channel';
import { exitWithError } from '../lifetime';
import { requireNode } from '../node-version';
import { defineClientProgram } from './program';

// The entry of /client/kogut.mjs.
requireNode('>=18.0.0');
defineClientProgram().parseAsync().catch(exitWithError);
