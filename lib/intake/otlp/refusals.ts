/** Senders log only the start of an answer. */
const MOST_REASONS = 5;

/** What is left out of a request, whose rest is stored. */
export class Refusals {
  count = 0;
  private readonly reasons = new Set<string>();

  add(count: number, reasons: string[]): void {
    this.count += count;
    for (const reason of reasons) if (this.reasons.size < MOST_REASONS) this.reasons.add(reason);
  }

  get message(): string {
    return [...this.reasons].join('; ');
  }
}
