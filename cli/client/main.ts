#!/usr/bin/env node
import diagnostics from 'node:diagnostics_channel';
import { exitWithError } from '../lifetime';
import { requireNode } from '../node-version';
import { defineClientProgram } from './program';

// The entry of /client/kogut.mjs.
requireNode('>=18.0.0');
// The logger asks for this, which came with Node 18.19.
if (!diagnostics.tracingChannel)
  Object.assign(diagnostics, { tracingChannel: () => ({ hasSubscribers: false }) });
defineClientProgram().parseAsync().catch(exitWithError);
