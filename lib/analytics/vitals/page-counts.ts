import { ByteReader, ByteWriter } from '@/lib/platform/storage/bytes';

const VERSION = 1;
const writer = new ByteWriter();

/** How many values each path has, by its id: enough to rank pages without reading their histograms. */
export class PageCounts extends Map<number, number> {
  add(pathId: number, count: number): void {
    this.set(pathId, (this.get(pathId) ?? 0) + count);
  }

  addStored(stored: Buffer): void {
    const reader = new ByteReader(stored);
    reader.version('count of pages', VERSION);
    for (let pathId = 0; !reader.ended;) this.add((pathId += reader.varint()), reader.varint());
  }

  store(): Buffer {
    writer.byte(VERSION);
    let previous = 0;
    for (const pathId of Int32Array.from(this.keys()).sort()) {
      writer.varint(pathId - previous);
      writer.varint(this.get(pathId)!);
      previous = pathId;
    }
    return writer.take();
  }
}
