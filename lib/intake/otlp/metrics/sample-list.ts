import type { Database } from '@/lib/platform/database/client';
import { samplesPart } from '@/lib/series/append';
import { wordsOf } from '@/lib/series/samples';
import { markStale } from '@/lib/series/stale';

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
    for (const index of this.stale) markStale(words, index);
    return samplesPart('metricsMs', this.ids, { times: new Float64Array(this.times), values });
  }

  async insert(tx: Database): Promise<void> {
    const { sink, rows } = this.toPart();
    if (rows.length > 0) await tx.$client`${sink.insert(tx.$client, rows)}`;
  }
}
