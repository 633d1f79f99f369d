// No file system has longer names.
const LONGEST_NAME = 255;
const MOST_SPELLINGS = 64;

/** Whether one part of a path, with a shell's wildcards and braces, can stand for this name. Letter case is ignored. */
export function mayName(pattern: string, name: string): boolean {
  if (pattern.length > LONGEST_NAME) return false;
  const wanted = name.toLowerCase();
  return spellings(pattern.toLowerCase()).some((one) => {
    if (one === wanted) return true;
    // A wildcard does not match the dot of a hidden file.
    return (one.startsWith('.') || !wanted.startsWith('.')) && matches(one.replace(/\[[^\]]+\]/g, '?'), wanted);
  });
}

function spellings(pattern: string): string[] {
  const all = [pattern];
  for (const one of all) {
    const [, before = '', choices, after = ''] = /^([^{]*)\{([^{}]*,[^{}]*)\}(.*)$/s.exec(one) ?? [];
    if (choices && all.length < MOST_SPELLINGS) all.push(...choices.split(',').map((one) => before + one + after));
  }
  return all;
}

/** Goes back only to the last star, so no pattern is slow. */
function matches(pattern: string, name: string): boolean {
  let at = 0;
  let star: { at: number; taken: number } | undefined;
  for (let taken = 0; taken < name.length;) {
    if (pattern[at] === '*') {
      star = { at: ++at, taken };
    } else if (pattern[at] === '?' || pattern[at] === name[taken]) {
      at++;
      taken++;
    } else if (star) {
      at = star.at;
      taken = ++star.taken;
    } else {
      return false;
    }
  }
  return /^\**$/.test(pattern.slice(at));
}
