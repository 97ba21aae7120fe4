'use client';

import { useState, type ComponentProps } from 'react';
import { ChannelForm } from './channel-form';
import { channelKinds } from './channel-kinds';

interface NewChannelProps extends Pick<ComponentProps<typeof ChannelForm>, 'onSave'> {
  takenNames: string[];
}

function freeName(kind: string, taken: string[]): string {
  let name = `ops-${kind}`;
  for (let count = 2; taken.includes(name); count++) name = `ops-${kind}-${count}`;
  return name;
}

export function NewChannel({ takenNames, onSave }: NewChannelProps) {
  const [chosen, setChosen] = useState<(typeof channelKinds)[number]>();
  return (
    <div className="flex flex-col gap-4">
      <fieldset className="min-w-0">
        <legend className="mb-1.5 font-medium">Send to</legend>
        <div className="grid grid-cols-3 gap-1.5 sm:grid-cols-4">
          {channelKinds.map((each) => (
            <label
              key={each.kind}
              className="relative flex h-9 items-center justify-center rounded-lg border border-line-strong font-medium hover:bg-sunken has-checked:border-ink has-checked:bg-ink has-checked:text-page"
            >
              <input
                type="radio"
                name="kind"
                checked={each === chosen}
                onChange={() => setChosen(each)}
                className="absolute inset-0 cursor-pointer appearance-none rounded-lg"
              />
              {each.title}
            </label>
          ))}
        </div>
        <p role="status" className="mt-2 text-[13px] text-muted">
          {chosen?.description}
        </p>
      </fieldset>
      {/* A form of its own for each kind, so that no secret typed for one is sent to another. */}
      {chosen && (
        <ChannelForm
          key={chosen.kind}
          kind={chosen.kind}
          name={freeName(chosen.kind, takenNames)}
          onSave={onSave}
        />
      )}
    </div>
  );
}
