import type { Database } from '@/lib/platform/database/client';
import { samplesPart } from '@/lib/series/append';
import { wordsOf } from '@/lib/series/samples';

/** The low and the high word of Prometheus's stale marker. */
const STALE_WORDS = [2, 0x7ff00000];

/** Samples on their way to the store. Of two with one series and time, the later one stays. */
export class SampleList {
  private readonly ids: number[] = [];
  private readonly times: number[] = [];
  private readonly values: number[] = [];
  private readonly stale: number[] = [];

  add(id: number, time: number, value: number): void {
    this.ids.push(id);
    this.times.push(time);
    this.values.push(value);
  }

  addStale(id: number, time: number): void {
    this.stale.push(this.ids.length);
    this.add(id, time, 0);
  }

  toPart() {
    const values = new Float64Array(this.values);
    const words = wordsOf(values);
    for (const index of this.stale) words.set(STALE_WORDS, 2 * index);
    return samplesPart('metricsMs', this.ids, { times: new Float64Array(this.times), values });
  }

  async insert(tx: Database): Promise<void> {
    const { sink, rows } = this.toPart();
    if (rows.length > 0) await tx.$client`${sink.insert(tx.$client, rows)}`;
  }
}
