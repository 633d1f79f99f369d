/** The words in a message, which each API nests in strings, lists and parts. */
export function textIn(part) {
  if (typeof part === 'string') return part;
  if (Array.isArray(part)) return part.map(textIn).join('\n');
  return textIn(part.text ?? part.content ?? part.output ?? part.encrypted_content ?? '');
}
