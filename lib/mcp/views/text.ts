import { safeText } from '../signals/redact';

/** A sentence that may quote telemetry or a check's answer. Never an id, which must come back whole. */
export function showText<Text extends string | null | undefined>(text: Text, longest = 2000): Text {
  return (text && safeText(text, longest)) as Text;
}
