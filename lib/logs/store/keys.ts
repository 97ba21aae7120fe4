import { hashText, hashValue } from '@/lib/platform/storage/bloom';

/** What a search compares. Lower case alone would depend on a sigma's place in its word. */
export const foldCase = (text: string) => text.toLowerCase().replaceAll('ς', 'σ').normalize();

export const sourceKey = (serviceId: string, level: number) => `${level}${serviceId}`;

export const traceKey = (traceId: string) => hashText(traceId);

/** Pattern and span ids are entered like attributes. One that shares their name costs a needless read at worst. */
export const hashId = (id: string) => hashValue('', id);
