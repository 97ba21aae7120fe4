'use client';

import { CheckForm } from './check-form';
import { useAddCheck } from './use-add-check';

export function FirstCheck() {
  return <CheckForm onSave={useAddCheck()} />;
}
