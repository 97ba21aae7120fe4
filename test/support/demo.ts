import { spawnKogut } from './process';

/** The built `kogut demo` on a free port, once it is ready. */
export async function startDemo(options: Parameters<typeof spawnKogut>[1] = {}) {
  const demo = spawnKogut(['demo', '--port', '0'], options);
  await demo.waitFor(/removes its data/).catch(async (error: unknown) => {
    await demo.stop();
    throw error;
  });
  const printed = (label: string) => new RegExp(`${label}: +(\\S+)`).exec(demo.output())![1]!;
  const switchesUrl = printed('Switches');
  return {
    ...demo,
    url: printed('Panel'),
    account: { email: printed('Email'), password: printed('Password') },
    shopUrl: printed('Shop'),
    switchesUrl,
    folder: /history in (.+)…/.exec(demo.output())![1]!,
    /** Resolves once the shop is broken or mended. */
    async flip(id: string, position: 'on' | 'off') {
      const request = { method: 'POST', headers: { origin: switchesUrl } };
      const answer = await fetch(`${switchesUrl}/switches/${id}/${position}`, request);
      if (!answer.ok) throw new Error(await answer.text());
    },
  };
}
