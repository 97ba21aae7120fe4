/** Markup that is safe to send as it is. */
export class Html {
  constructor(readonly text: string) {}
}

type Part = Html | string | number | false | null | undefined | Part[];

const ENTITIES: Record<string, string> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};
// XML allows neither most control characters nor these two, even as entities.
const SPECIAL = /[&<>"'\ufffe\uffff]|[^\P{Cc}\t\n\r]/gu;

function textOf(part: Part): string {
  if (part instanceof Html) return part.text;
  if (Array.isArray(part)) return part.map(textOf).join('');
  if (typeof part === 'number') return String(part);
  return part ? part.replace(SPECIAL, (special) => ENTITIES[special] ?? '') : '';
}

const tidied = new WeakMap<TemplateStringsArray, string[]>();

/** Escapes every value that is not itself `Html`, and drops the template's own indentation. */
export function html(template: TemplateStringsArray, ...parts: Part[]): Html {
  let pieces = tidied.get(template);
  if (!pieces) tidied.set(template, (pieces = template.map((piece) => piece.replace(/\s*\n\s*/g, ' '))));
  let text = pieces[0]!;
  for (let i = 0; i < parts.length; i++) text += textOf(parts[i]) + pieces[i + 1]!;
  return new Html(text);
}

/** The same, under a name whose templates Prettier does not lay out as HTML. */
export const markup = (template: TemplateStringsArray, ...parts: Part[]) => html(template, ...parts);
