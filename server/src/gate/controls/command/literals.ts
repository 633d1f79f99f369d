// A rough reading that serves any language. A wrong guess only adds a word that is looked for in vain.
const STRING = /"((?:[^"\\\n]|\\.){1,200})"|'((?:[^'\\\n]|\\.){1,200})'|`((?:[^`\\\n]|\\.){1,200})`/g;
const REGEX = /(?<=^|[\s(,=!~&|{;:m])\/((?:[^/\\\n]|\\.){1,200})\//g;
const MOST_LITERALS = 300;

/** The strings that a program's text holds, as written. */
export function stringsIn(text: string): string[] {
  return firstGroups(text, STRING);
}

/** What stands between slashes, as a regex does in JavaScript, Perl, awk and sed. */
export function regexesIn(text: string): string[] {
  return firstGroups(text, REGEX);
}

/** The words of `for` lists, `case` patterns and `[[ ]]` tests, which belong to no command. */
export function looseWordsIn(script: string): string[] {
  return firstGroups(script, /\bfor \w+ in ([^;\n]{1,500})|\[\[ (.{1,500}?) \]\]|(?<!\S)(\*\S{1,200})\)/g)
    .flatMap((words) => words.match(/(?:"[^"]*"|'[^']*'|[^\s|])+/g) ?? [])
    .map((word) => word.replace(/["']/g, ''))
    .filter((word) => !/^(-\w{1,2}|[!=~&<>]+)$/.test(word));
}

function firstGroups(text: string, pattern: RegExp): string[] {
  const found = [...text.matchAll(pattern)].map((match) => match.slice(1).find(Boolean) ?? '');
  return [...new Set(found)].slice(0, MOST_LITERALS);
}
