const LONGEST = 100;

/** Text from telemetry, fit to stand in a sentence. */
export function quote(text: string): string {
  const characters = [
    ...text
      .slice(0, 10 * LONGEST)
      .replace(/[`\p{Cc}\p{Cf}\s]+/gu, ' ')
      .trim(),
  ];
  return `\`${characters.length > LONGEST ? `${characters.slice(0, LONGEST - 1).join('')}…` : characters.join('')}\``;
}
