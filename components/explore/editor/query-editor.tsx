'use client';

import clsx from 'clsx';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { useViewer } from '@/components/data/viewer';
import type { Editor } from './create-editor';

const PLACEHOLDER = 'A metric, or any PromQL';

interface QueryEditorProps {
  value: string;
  onChange: (text: string) => void;
  /** Called on Enter. */
  onRun?: () => void;
  label?: string;
  invalid?: boolean;
  /** The id of its hint or error. */
  describedBy?: string;
}

/** A plain text area of the same size stands in until CodeMirror has loaded, and takes typing meanwhile. */
export function QueryEditor(props: QueryEditorProps) {
  const { value, onChange, onRun, label = 'Query', invalid = false, describedBy } = props;
  const project = useViewer()?.project;
  const host = useRef<HTMLDivElement>(null);
  const standIn = useRef<HTMLTextAreaElement>(null);
  const [editor, setEditor] = useState<Editor | null>(null);
  const change = useEffectEvent((text: string) => text !== value && onChange(text));
  const run = useEffectEvent(() => onRun?.());
  const currentText = useEffectEvent(() => standIn.current?.value ?? value);

  useEffect(() => {
    let made: Editor | undefined;
    let isWanted = true;
    void import('./create-editor').then(({ createEditor }) => {
      if (!isWanted || !host.current) return;
      const text = currentText();
      const wasFocused = document.activeElement === standIn.current;
      made = createEditor(host.current, {
        text,
        project,
        hint: PLACEHOLDER,
        // At once, or a late render would put older text back under a quick typist.
        onChange: (typed) => flushSync(() => change(typed)),
        onRun: () => run(),
      });
      if (wasFocused) made.focus();
      change(text);
      setEditor(made);
    });
    return () => {
      isWanted = false;
      made?.destroy();
    };
  }, [project]);
  useEffect(() => editor?.show(value), [editor, value]);
  useEffect(
    () =>
      editor?.describe({
        'aria-label': label,
        'aria-invalid': String(invalid),
        ...(describedBy && { 'aria-describedby': describedBy }),
      }),
    [editor, label, invalid, describedBy],
  );

  return (
    <div
      className={clsx(
        'grid min-w-0 flex-1 grid-cols-1 rounded-lg border bg-surface font-mono text-base leading-5.5 -outline-offset-1 outline-link *:col-start-1 *:row-start-1 focus-within:outline-2 sm:text-[13px]',
        invalid ? 'border-down' : 'border-line-strong',
      )}
    >
      <div ref={host} />
      {!editor && (
        <textarea
          ref={standIn}
          aria-label={label}
          rows={1}
          value={value}
          placeholder={PLACEHOLDER}
          spellCheck={false}
          onChange={({ target }) => onChange(target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'Enter' || event.shiftKey) return;
            event.preventDefault();
            onRun?.();
          }}
          className="field-sizing-content resize-none px-2.5 py-1.5 outline-none placeholder:text-muted"
        />
      )}
    </div>
  );
}
