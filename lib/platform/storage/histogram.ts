import { damaged, type ByteReader, type ByteWriter } from './bytes';

/** Each bin is this much wider than the one before, which keeps a percentile within 2% of exact. */
const GROWTH = 1.04;
const LOG_GROWTH = Math.log(GROWTH);
const LAST_BIN = Math.ceil(Math.log(Number.MAX_VALUE) / LOG_GROWTH);

/** The end of the bin that holds this time: a limit that `countWithin` counts to exactly. */
export function binEndMs(ms: number): number {
  return Math.floor(GROWTH ** Math.ceil(Math.log(ms * 1000) / LOG_GROWTH)) / 1000;
}

/** How long things took. Histograms add and subtract exactly. */
export class Histogram {
  size = 0;
  private micros = 0;
  private firstBin = 0;
  private bins: number[] = [];

  get averageMs(): number | null {
    return this.size === 0 ? null : Math.round(this.micros / this.size) / 1000;
  }

  get totalMs(): number {
    return this.micros / 1000;
  }

  /** By nearest rank: the least time that this percentage of them does not exceed. */
  percentileMs(percent: number): number | null {
    if (this.size <= 1) return this.averageMs;
    let rank = Math.ceil((percent * this.size) / 100);
    const bin = this.firstBin + this.bins.findIndex((count) => (rank -= count) <= 0);
    return Math.round((2 * GROWTH ** bin) / (1 + GROWTH)) / 1000;
  }

  /** How many took at most this long. The bin that holds the limit counts whole, so up to 4% longer may too. */
  countWithin(ms: number): number {
    if (this.bins.length === 0) return 0;
    const last = Math.ceil(Math.log(Math.max(ms * 1000, 1)) / LOG_GROWTH) - this.firstBin;
    let count = 0;
    for (let i = Math.min(last, this.bins.length - 1); i >= 0; i--) count += this.bins[i]!;
    return count;
  }

  count(micros: number): void {
    this.micros += micros;
    this.addToBin(Math.ceil(Math.log(Math.max(micros, 1)) / LOG_GROWTH), 1);
  }

  add(other: Histogram, sign: number): this {
    this.micros += sign * other.micros;
    for (let i = 0; i < other.bins.length; i++) this.addToBin(other.firstBin + i, sign * other.bins[i]!);
    return this;
  }

  addStored(reader: ByteReader, sign: number): void {
    this.micros += sign * reader.varint();
    for (let bin = -1, gap = reader.varint(); gap > 0; gap = reader.varint()) {
      if ((bin += gap) > LAST_BIN) throw damaged('histogram');
      this.addToBin(bin, sign * reader.varint());
    }
  }

  store(writer: ByteWriter): void {
    writer.varint(this.micros);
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
    if (this.bins.length === 0) {
      this.firstBin = bin;
      // Pushing would reserve room for 17, and most histograms of a minute need one or two.
      this.bins = [0];
    }
    if (bin < this.firstBin) {
      this.bins = new Array<number>(this.firstBin - bin).fill(0).concat(this.bins);
      this.firstBin = bin;
    }
    while (this.bins.length <= bin - this.firstBin) this.bins.push(0);
    this.bins[bin - this.firstBin]! += count;
    this.size += count;
  }
}
