import { fillTemplate, type AnyInput, type Contract } from '@/lib/platform/operations/contract';

export type ReadKey = [name: string, project: string | undefined, input: AnyInput, live: string[]];

/** A read's place in the cache, the same on the server and in the browser. */
export function readKey(contract: Contract, input: AnyInput, project: string | undefined): ReadKey {
  const live = (contract.live ?? []).map((key) => fillTemplate(key, input.params));
  return [contract.name, project, input, live];
}

/** The shell's reads, which cover the whole view also on a page about one member. */
export const coversWholeTab = ({ name }: Contract) => name === 'getSummary' || name === 'listProjects';
