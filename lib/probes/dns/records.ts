import { isAddress } from '../place';

export const RECORD_TYPES = ['A', 'AAAA', 'CNAME', 'MX', 'NS', 'TXT', 'SRV', 'CAA', 'PTR', 'SOA'] as const;
export type RecordType = (typeof RECORD_TYPES)[number];

/** The chosen type, or the one that a name of this form is for. */
export function recordTypeOf({
  target,
  recordType,
}: {
  target: string;
  recordType?: RecordType | null;
}): RecordType {
  if (recordType) return recordType;
  if (isAddress(target) || /\.(in-addr|ip6)\.arpa$/.test(target)) return 'PTR';
  if (/^_[^.]+\._(tcp|udp|tls)\./.test(target) && !target.startsWith('_smtp._tls.')) return 'SRV';
  return /(^|\.)_/.test(target) ? 'TXT' : 'A';
}

/** The answers in the text of an `equals`. A TXT record may hold commas itself. */
export function listedAnswers(text: string, type: RecordType): string[] {
  if (type === 'TXT') return [text];
  const separator = ['MX', 'SRV', 'CAA', 'SOA'].includes(type) ? /[,\n]/ : /[,\s]/;
  return text.split(separator).filter((answer) => answer.trim() !== '');
}
