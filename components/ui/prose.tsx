/** Sentences that mark code with pairs of backticks. All else in them is plain text. */
export function Prose({ text }: { text: string }) {
  return text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part));
}
