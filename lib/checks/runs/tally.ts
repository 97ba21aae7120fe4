import type { ByteReader, ByteWriter } from '@/lib/platform/storage/bytes';
import type { Measurement } from './run';

const VERSION = 1;
/** Each bin is this much wider than the one before, which keeps a percentile within 2% of exact. */
const GROWTH = 1.04;
const LOG_GROWTH = Math.log(GROWTH);

/** Counts of runs and a histogram of their latency. Tallies add and subtract exactly. */
export class Tally {
  up = 0;
  degraded = 0;
  down = 0;
  private timed = 0;
  private micros = 0;
  private valued = 0;
  private valueSum = 0;
  private firstBin = 0;
  private bins: number[] = [];

  get isEmpty(): boolean {
    return this.runs === 0 && this.valued === 0;
  }

  get runs(): number {
    return this.up + this.degraded + this.down;
  }

  get uptime(): number | null {
    return this.runs === 0 ? null : (100 * (this.up + this.degraded)) / this.runs;
  }

  get averageMs(): number | null {
    return this.timed === 0 ? null : Math.round(this.micros / this.timed) / 1000;
  }

  get averageValue(): number | null {
    return this.valued === 0 ? null : this.valueSum / this.valued;
  }

  /** By nearest rank: the least latency that this percentage of runs does not exceed. */
  percentileMs(percent: number): number | null {
    if (this.timed <= 1) return this.averageMs;
    let rank = Math.ceil((percent * this.timed) / 100);
    const bin = this.firstBin + this.bins.findIndex((count) => (rank -= count) <= 0);
    return Math.round((2 * GROWTH ** bin) / (1 + GROWTH)) / 1000;
  }

  count({ status, excused, micros, value }: Measurement): void {
    if (value !== null) {
      this.valued++;
      this.valueSum += value;
    }
    if (excused || status === 'unknown') return;
    this[status]++;
    if (status === 'down' || micros === null) return;
    this.micros += micros;
    this.addToBin(Math.ceil(Math.log(Math.max(micros, 1)) / LOG_GROWTH), 1);
  }

  add(other: Tally, sign = 1): this {
    this.up += sign * other.up;
    this.degraded += sign * other.degraded;
    this.down += sign * other.down;
    this.micros += sign * other.micros;
    this.valued += sign * other.valued;
    this.valueSum += sign * other.valueSum;
    other.bins.forEach((count, i) => this.addToBin(other.firstBin + i, sign * count));
    return this;
  }

  /** Adds the stored tally that comes next; with a sign of -1, takes it away. */
  addStored(reader: ByteReader, sign = 1): void {
    reader.version('tally', VERSION);
    this.up += sign * reader.varint();
    this.degraded += sign * reader.varint();
    this.down += sign * reader.varint();
    this.micros += sign * reader.varint();
    const valued = reader.varint();
    this.valued += sign * valued;
    if (valued > 0) this.valueSum += sign * reader.double();
    for (let bin = -1, gap = reader.varint(); gap > 0; gap = reader.varint()) {
      this.addToBin((bin += gap), sign * reader.varint());
    }
  }

  store(writer: ByteWriter): void {
    writer.byte(VERSION);
    for (const count of [this.up, this.degraded, this.down, this.micros, this.valued]) writer.varint(count);
    if (this.valued > 0) writer.double(this.valueSum);
    let previous = -1;
    this.bins.forEach((count, i) => {
      if (count === 0) return;
      writer.varint(this.firstBin + i - previous);
      writer.varint(count);
      previous = this.firstBin + i;
    });
    writer.varint(0);
  }

  private addToBin(bin: number, count: number): void {
    if (this.bins.length === 0) this.firstBin = bin;
    if (bin < this.firstBin) {
      this.bins = new Array<number>(this.firstBin - bin).fill(0).concat(this.bins);
      this.firstBin = bin;
    }
    while (this.bins.length <= bin - this.firstBin) this.bins.push(0);
    this.bins[bin - this.firstBin]! += count;
    this.timed += count;
  }
}
