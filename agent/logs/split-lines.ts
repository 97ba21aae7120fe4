/** Cuts bytes into lines, and leaves out what a line has beyond `longest` bytes. */
export class LineSplitter {
  private rest: Buffer = Buffer.alloc(0);

  constructor(
    private readonly longest: number,
    private readonly take: (line: string) => void,
  ) {}

  get isInLine(): boolean {
    return this.rest.length > 0;
  }

  push(bytes: Buffer): void {
    let start = 0;
    for (let end; (end = bytes.indexOf(10, start)) >= 0; start = end + 1) {
      if (this.isInLine) {
        this.keep(bytes.subarray(start, end));
        this.end();
      } else this.take(bytes.toString('utf8', start, Math.min(end, start + this.longest)));
    }
    if (start < bytes.length) this.keep(bytes.subarray(start));
  }

  /** Gives the last line, which has no line break. */
  end(): void {
    if (this.isInLine) this.take(this.rest.toString());
    this.rest = Buffer.alloc(0);
  }

  private keep(bytes: Buffer): void {
    const length = Math.min(this.longest, this.rest.length + bytes.length);
    if (length > this.rest.length) this.rest = Buffer.concat([this.rest, bytes], length);
  }
}
