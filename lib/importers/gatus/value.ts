import { parseDuration } from '@/lib/platform/duration';
import { NoEquivalent } from '../draft';
import { requireSet } from './variables';

export type Content = string | Value[] | Map<string, Value> | null;

/** A piece of the YAML that knows where it stands. Reading it as what it is not costs only its entry. */
export class Value {
  constructor(
    readonly content: Content,
    /** Such as `config.yaml:12`. */
    readonly at: string,
  ) {}

  get isGiven(): boolean {
    return this.content !== null;
  }

  refuse(fault: string): never {
    throw new NoEquivalent(`the value at ${this.at} ${fault}`);
  }

  entries(): [string, Value][] {
    if (this.content === null) return [];
    return this.content instanceof Map ? [...this.content] : this.refuse('must have keys, such as name: api');
  }

  /** In any letter case. A key that is missing gives an empty value. */
  get(key: string): Value {
    const found = this.entries().findLast(([name]) => name.toLowerCase().replaceAll('_', '-') === key);
    return found?.[1] ?? new Value(null, this.at);
  }

  list(): Value[] {
    if (Array.isArray(this.content)) return this.content.filter((item) => item.isGiven);
    return this.content === null ? [] : [this];
  }

  /** With the marks of unset variables. */
  raw(): string {
    if (this.content === null) return '';
    return typeof this.content === 'string' ? this.content : this.refuse('must be text; put it in quotes');
  }

  text(): string {
    return requireSet(this.raw(), this.at).trim();
  }

  flag(): boolean | undefined {
    const text = this.text();
    if (/^(true|yes|on|y)$/i.test(text)) return true;
    if (/^(false|no|off|n)$/i.test(text)) return false;
    return text ? this.refuse('must be true or false') : undefined;
  }

  /** Zero counts as not given, as in Gatus. */
  count(): number | undefined {
    const text = this.text();
    return /^\d*$/.test(text) ? Number(text) || undefined : this.refuse('must be a whole number');
  }

  duration(): number | undefined {
    const text = this.text();
    if (/^0?$/.test(text)) return undefined;
    return (parseDuration(text) ?? this.refuse('must be a duration, such as 30s or 1h30m')) || undefined;
  }
}
