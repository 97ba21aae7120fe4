import diagnostics from 'node:diagnostics_channel';

// The logger asks for this, which came with Node 18.19.
if (!diagnostics.tracingChannel)
  Object.assign(diagnostics, { tracingChannel: () => ({ hasSubscribers: false }) });
