import type { Command } from 'commander';

/** The Python truthgate takes any unambiguous start of a flag (`--js`), so scripts that call it may rely on that. */
export function expandAbbreviations(program: Command, words: readonly string[]): string[] {
  let command = program;
  const endOfFlags = words.includes('--') ? words.indexOf('--') : words.length;
  return words.map((word, index) => {
    command = command.commands.find((subcommand) => subcommand.name() === word) ?? command;
    const [typed] = /^--[\w-]+(?==|$)/.exec(word) ?? [];
    if (typed === undefined || index > endOfFlags) return word;
    const flags = [...command.options.map((option) => option.long), '--help'];
    const [only, ...others] = flags.filter((flag) => flag?.startsWith(typed));
    return only === undefined || others.length > 0 ? word : only + word.slice(typed.length);
  });
}
