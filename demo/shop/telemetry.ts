import { OTLPLogExporter as JsonLogs } from '@opentelemetry/exporter-logs-otlp-http';
import { OTLPLogExporter as ProtobufLogs } from '@opentelemetry/exporter-logs-otlp-proto';
import { OTLPMetricExporter as JsonMetrics } from '@opentelemetry/exporter-metrics-otlp-http';
import { OTLPMetricExporter as ProtobufMetrics } from '@opentelemetry/exporter-metrics-otlp-proto';
import { OTLPTraceExporter as JsonTraces } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufTraces } from '@opentelemetry/exporter-trace-otlp-proto';
import type { Meter } from '@opentelemetry/api';
import { RuntimeNodeInstrumentation } from '@opentelemetry/instrumentation-runtime-node';
import { defaultResource, resourceFromAttributes } from '@opentelemetry/resources';
import { BatchLogRecordProcessor, LoggerProvider } from '@opentelemetry/sdk-logs';
import { AggregationType, MeterProvider, PeriodicExportingMetricReader } from '@opentelemetry/sdk-metrics';
import { BatchSpanProcessor, NodeTracerProvider } from '@opentelemetry/sdk-trace-node';
import { SECOND } from '@/lib/platform/duration';
import { resourceOf } from './attributes';
import type { Launch } from './launch';

const BATCH = { scheduledDelayMillis: 3 * SECOND };
const PROTOBUF = { Traces: ProtobufTraces, Logs: ProtobufLogs, Metrics: ProtobufMetrics };
const JSON_TEXT = { Traces: JsonTraces, Logs: JsonLogs, Metrics: JsonMetrics };

function observeProcess(meter: Meter): void {
  meter
    .createObservableUpDownCounter('process.memory.usage', { unit: 'By', description: 'Resident memory' })
    .addCallback((result) => result.observe(process.memoryUsage.rss()));
  meter
    .createObservableGauge('process.uptime', { unit: 's', description: 'Time since the process started' })
    .addCallback((result) => result.observe(process.uptime()));
  meter
    .createObservableCounter('process.cpu.time', { unit: 's', description: 'CPU time' })
    .addCallback((result) => {
      for (const [mode, micros] of Object.entries(process.cpuUsage()))
        result.observe(micros / 1e6, { 'cpu.mode': mode });
    });
}

export function startTelemetry({ plan, service, version, token }: Launch) {
  const { Traces, Logs, Metrics } = service === 'payments' ? JSON_TEXT : PROTOBUF;
  const to = (signal: string) => ({
    url: `${plan.kogutUrl}/v1/${signal}`,
    headers: { authorization: `Bearer ${token}` },
  });
  const resource = defaultResource().merge(resourceFromAttributes(resourceOf(service, version)));

  const traces = new NodeTracerProvider({
    resource,
    spanProcessors: [new BatchSpanProcessor(new Traces(to('traces')), BATCH)],
  });
  traces.register();
  const logs = new LoggerProvider({
    resource,
    processors: [new BatchLogRecordProcessor({ exporter: new Logs(to('logs')), ...BATCH })],
  });
  const metrics = new MeterProvider({
    resource,
    views: [{ instrumentName: 'v8js.memory.heap.space.*', aggregation: { type: AggregationType.DROP } }],
    readers: [
      new PeriodicExportingMetricReader({
        exporter: new Metrics(to('metrics')),
        exportIntervalMillis: 10 * SECOND,
      }),
    ],
  });
  new RuntimeNodeInstrumentation({ monitoringPrecision: 20 }).setMeterProvider(metrics);
  observeProcess(metrics.getMeter('shop'));
  void metrics.forceFlush();

  return {
    tracer: traces.getTracer('shop'),
    logger: logs.getLogger('shop'),
    async stop() {
      await Promise.allSettled([traces, logs, metrics].map((provider) => provider.shutdown()));
    },
  };
}

export type Telemetry = ReturnType<typeof startTelemetry>;
