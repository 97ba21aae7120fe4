import { hashText } from '@/lib/platform/storage/bloom';
import { compress, compressAside, encodeDetails } from './details';
import type { NewSpan } from './new-span';
import { encodeOutlines, traceKeyAt } from './outlines';
import { encodeValueFilter } from './value-filter';

/** An array as text, which the driver passes on without visiting its items. */
const arrayText = (numbers: number[]) => `{${numbers.join()}}`;

export const traceKeysOf = (spans: NewSpan[]) =>
  arrayText([...new Set(spans.map(({ bytes, traceIdAt }) => traceKeyAt(bytes, traceIdAt)))]);

function prepare(spans: NewSpan[], firstTs: number) {
  const { outlines, groups } = encodeOutlines(spans, firstTs);
  const { head, dictionary, attributes } = encodeDetails(spans);
  const columns = {
    services: arrayText(groups.map(({ group }) => hashText(group[0]))),
    endpoints: arrayText(groups.map(({ group }) => hashText(group[1]))),
    traits: arrayText(groups.map(({ group }) => group[2])),
    fastest: arrayText(groups.map(({ fastest }) => fastest / 1000)),
    slowest: arrayText(groups.map(({ slowest }) => slowest / 1000)),
    bloom: encodeValueFilter(attributes),
    outlines,
  };
  return { columns, head, dictionary };
}

/** The columns of `span_batches` that come from the spans. */
export function encodeBatch(spans: NewSpan[], firstTs: number) {
  const { columns, head, dictionary } = prepare(spans, firstTs);
  return { ...columns, details: Buffer.concat([head, compress(dictionary)]) };
}

/** The same, compressed on another thread. */
export async function encodeBatchAside(spans: NewSpan[], firstTs: number) {
  const { columns, head, dictionary } = prepare(spans, firstTs);
  return { ...columns, details: Buffer.concat([head, await compressAside(dictionary)]) };
}
