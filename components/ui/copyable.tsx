import { CopyButton } from './copy-button';

export function Copyable({ name, text }: { name: string; text: string }) {
  return (
    <div role="group" aria-label={name} className="flex flex-col gap-1.5">
      <div className="flex items-center justify-between">
        <span className="font-medium">{name}</span>
        <CopyButton text={text} />
      </div>
      <code className="block rounded-lg p-2.5 wrap-anywhere select-all">{text}</code>
    </div>
  );
}
