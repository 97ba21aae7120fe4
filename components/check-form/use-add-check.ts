import { statusOf } from '@/components/data/call';
import { useWrite } from '@/components/data/use-write';
import { createCheck } from '@/lib/checks/contracts';
import type { CheckBody } from './check-form';

const MOST_NAMESAKES = 20;

/** Adds a check. A suggested name that is taken gets a number; a typed one is the typist's to change. */
export function useAddCheck() {
  const { mutateAsync: create } = useWrite(createCheck);
  return async (body: CheckBody, suggestedName: boolean) => {
    for (let nth = 1; ; nth++) {
      try {
        return await create({ body: nth === 1 ? body : { ...body, name: `${body.name} (${nth})` } });
      } catch (error) {
        if (!suggestedName || statusOf(error) !== 409 || nth === MOST_NAMESAKES) throw error;
      }
    }
  };
}
