import { decodeColumn, encodeColumn } from '@/lib/analytics/traffic/store/column';
import { Measures } from '@/lib/analytics/vitals/measures';
import { PageCounts } from '@/lib/analytics/vitals/page-counts';
import { Tally } from '@/lib/checks/runs/tally';
import { decodeDetails, decodeHeads, encodeBatch } from '@/lib/logs/store/batch';
import { ByteReader } from '@/lib/platform/storage/bytes';
import { decodeChunks, encodeChunk } from '@/lib/series/chunk';
import { addStored, decodeMark, encodeMark, encodeTallies } from '@/lib/traces/rollups/format';
import { emptyTally } from '@/lib/traces/rollups/tally';
import { encodeOutlines, Outlines } from '@/lib/traces/store/outlines';

const times = Float64Array.of(1000, 2000, 3001, 4000);
const chunks = [
  [1, 2.5, NaN, 4],
  [Math.PI, Math.E, 1 / 3, NaN],
].map((values) => encodeChunk({ times, values: Float64Array.from(values) }));

const requests = emptyTally();
for (const micros of [5, 900, 70_000]) requests.latency.count(micros);
const tallies = encodeTallies(new Map([['GET /cart', requests]]));

const vitals = new Measures();
vitals.count({ LCP: 1200, CLS: 0.1 });

const line = { ts: 1, serial: 1, level: 2, serviceId: 'a', patternId: 'b', body: 'started' };
const lines = encodeBatch([{ ...line, attributes: [], resource: [] }]);

const places = { bytes: Buffer.alloc(24, 1), traceIdAt: 0, idAt: 16, parentIdAt: -1 };
const span = { ...places, startMicros: 0, micros: 5, kind: 2, endpoint: 'GET', source: { serviceId: 'a' } };

/** As `PARSERS`, for what kogut reads back from its database. */
export const STORED_FORMATS = {
  'a chunk of samples': [(bytes) => decodeChunks(bytes, times.length), ...chunks],
  'a column of hits': [decodeColumn, encodeColumn(times), encodeColumn(Int32Array.of(1, 300))],
  'a set of vitals': [(bytes) => new Measures().addStored(bytes), vitals.store()],
  'a count of pages': [(bytes) => new PageCounts().addStored(bytes), new PageCounts([[3, 200]]).store()],
  'a tally of runs': [
    (bytes) => new Tally().addStored(new ByteReader(bytes)),
    Buffer.from('0102000101' + '3ff0000000000000' + '640a01050100' + '0000', 'hex'),
  ],
  'tallies of requests': [(bytes) => addStored(bytes, emptyTally), tallies],
  'a mark of spans': [decodeMark, encodeMark([{ list: 1, ebpf: false, serviceId: 'a', data: tallies }])],
  'outlines of spans': [(outlines) => new Outlines({ outlines }), encodeOutlines([span], 0).outlines],
  'heads of log lines': [(bytes) => decodeHeads(bytes).body, lines.heads],
  'details of log lines': [decodeDetails, lines.details],
};
