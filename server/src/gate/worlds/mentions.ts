/** Whether a text names a folder by its absolute path. */
export function mentions(text: string, root: string): boolean {
  return mentionOf(root).test(text);
}

/** A text with each mention of the real project changed into one of its copy. */
export function repoint(text: string, real: string, copy: string): string {
  return text.replace(mentionOf(real), () => copy);
}

/** `/app` is not mentioned by `/application` or by `src/app`. */
function mentionOf(root: string): RegExp {
  return new RegExp(`(?<![\\w.)}-])${root.replace(/[\\^$.|?*+()[\]{}]/g, '\\$&')}(?![\\w.-])`, 'g');
}
