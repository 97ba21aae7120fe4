import { stringify } from 'csv-stringify/sync';

/** Null is an empty cell. Give numbers as numbers: text that starts with a minus is escaped. */
export type CsvRow = (string | number | null)[];

/** The byte order mark makes Excel read UTF-8, and text that a spreadsheet would run gains a leading `'`. */
export function toCsv(header: string[], rows: CsvRow[]): string {
  return stringify([header, ...rows], {
    bom: true,
    escape_formulas: true,
    record_delimiter: 'windows',
    // Where Excel splits at semicolons, a formula could otherwise start in the middle of a cell.
    quoted_match: /[;\t\r\n]/,
  });
}

/** A download. Characters that are unusual in a file's name become `_`. */
export function csvResponse(fileName: string, header: string[], rows: CsvRow[]): Response {
  return new Response(toCsv(header, rows), {
    headers: {
      'content-type': 'text/csv; charset=utf-8',
      'content-disposition': `attachment; filename="${fileName.replace(/[^\w.-]/g, '_')}"`,
      'cache-control': 'no-store',
    },
  });
}
