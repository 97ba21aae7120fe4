'use client';

import { Check, Copy } from 'lucide-react';
import { useState, type MouseEvent } from 'react';
import { Button } from './button';

const CONFIRMATION_MS = 2000;

/** Browsers keep `navigator.clipboard` from plain HTTP, which is how kogut is often reached on a LAN. */
function copyBySelection(text: string, button: HTMLElement): void {
  const field = Object.assign(document.createElement('textarea'), { value: text, className: 'sr-only' });
  button.after(field);
  field.select();
  document.execCommand('copy');
  field.remove();
  button.focus();
}

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }) {
  const [copied, setCopied] = useState(false);
  async function copy({ currentTarget }: MouseEvent<HTMLElement>) {
    if (isSecureContext) await navigator.clipboard.writeText(text);
    else copyBySelection(text, currentTarget);
    setCopied(true);
    setTimeout(() => setCopied(false), CONFIRMATION_MS);
  }
  return (
    <Button size="sm" onClick={(event) => void copy(event)}>
      {copied ? <Check /> : <Copy />}
      <span aria-live="polite">{copied ? 'Copied' : label}</span>
    </Button>
  );
}
