import { NoEquivalent } from '../draft';

/** A record of Kuma's. The database says `retry_interval` where a backup says `retryInterval`. */
export class Row {
  private readonly values: Map<string, unknown>;

  /** `exact` is for a notification's settings, where `webhookURL` and `webhookUrl` are of two services. */
  constructor(
    record: unknown,
    private readonly spelling: 'any' | 'exact' = 'any',
  ) {
    const entries = Object.entries(Object(record) as Record<string, unknown>);
    this.values = new Map(entries.map(([key, value]) => [this.comparable(key), value]));
  }

  private comparable(key: string): string {
    return this.spelling === 'exact' ? key : key.replaceAll('_', '').toLowerCase();
  }

  has(key: string): boolean {
    return this.values.has(this.comparable(key));
  }

  private get(key: string): unknown {
    return this.values.get(this.comparable(key));
  }

  /** Empty when it is missing. */
  text(key: string): string {
    const value = this.get(key);
    return ['string', 'number', 'bigint', 'boolean'].includes(typeof value) ? String(value) : '';
  }

  /** 0 when it is missing. */
  number(key: string): number {
    return Number(this.text(key)) || 0;
  }

  flag(key: string, whenMissing = false): boolean {
    const text = this.text(key).trim();
    return text === '' ? whenMissing : !/^(0|false)$/i.test(text);
  }

  /** A value that may be stored as JSON text. */
  json(key: string): unknown {
    const value = this.get(key);
    if (typeof value !== 'string') return value ?? undefined;
    try {
      return value.trim() ? JSON.parse(value) : undefined;
    } catch {
      throw new NoEquivalent(`its ${key} field is not valid JSON`);
    }
  }

  list(key: string): unknown[] {
    const value = this.json(key);
    return Array.isArray(value) ? value : [];
  }
}

const TABLES = [
  'monitor',
  'notification',
  'monitor_notification',
  'maintenance',
  'monitor_maintenance',
  'status_page',
  'group',
  'monitor_group',
  'monitor_tag',
  'setting',
] as const;

/** A table that a version lacks is empty. */
export type Tables = Record<(typeof TABLES)[number], Row[]>;

export function tablesOf(recordsOf: (table: keyof Tables) => unknown[]): Tables {
  const entries = TABLES.map((table) => [table, recordsOf(table).map((record) => new Row(record))]);
  return Object.fromEntries(entries) as Tables;
}

/** Settings are JSON, and those used here are texts and booleans. */
export function settingOf({ setting }: Tables, key: string): string {
  const value = setting.find((row) => row.text('key') === key)?.text('value') ?? '';
  return value === 'null' ? '' : value.replace(/^"|"$/g, '');
}
