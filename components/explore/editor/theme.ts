import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const color = (name: string) => `var(--color-${name})`;

const boxes = EditorView.theme({
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { fontFamily: 'inherit', lineHeight: 'inherit' },
  '.cm-content': { padding: '6px 10px', caretColor: color('ink') },
  '.cm-line': { padding: 0 },
  '.cm-placeholder': { color: color('muted') },
  '.cm-tooltip': {
    background: color('surface'),
    border: `1px solid ${color('line-strong')}`,
    borderRadius: '8px',
    boxShadow: '0 8px 24px #0002',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': {
    fontFamily: 'inherit',
    maxHeight: '18em',
    padding: '4px',
    '& > li': { padding: '4px 8px', borderRadius: '4px' },
    '& > li[aria-selected]': { background: color('line'), color: 'inherit' },
  },
  '.cm-completionMatchedText': { textDecoration: 'none', fontWeight: 700, color: color('link') },
  '.cm-completionDetail': { color: color('muted'), fontStyle: 'normal', marginLeft: '1em' },
  '.cm-completionInfo, .cm-diagnostic': { fontFamily: 'var(--font-sans)' },
});

const words = HighlightStyle.define([
  { tag: [tags.function(tags.variableName), tags.keyword], color: color('link') },
  { tag: [tags.string, tags.number], color: color('change') },
  { tag: [tags.labelName, tags.comment], color: color('muted') },
]);

/** In the page's own colours, so it is light or dark with the page. */
export const editorTheme = [boxes, syntaxHighlighting(words)];
