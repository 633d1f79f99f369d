import type { Command } from './command.ts';

/** What a command prints, where the line spells that out. */
export function outputOf({ program, words, input }: Command): string | undefined {
  const args = () => words.slice(1).map((word) => word.resolved);
  switch (program) {
    case 'echo':
    case 'write-output':
      return withLineBreaks(
        args()
          .join(' ')
          .replace(/^-[neE]+ /, ''),
      );
    case 'printf': {
      const [format = '', ...values] = args();
      let used = 0;
      const first = withLineBreaks(format).replace(/%[sbd]/g, () => values[used++] ?? '');
      return [first, ...values.slice(used)].join('\n');
    }
    case 'cat':
      return args().every((arg) => arg.startsWith('-')) ? input : undefined;
    case 'tee':
      return input;
    default:
      return undefined;
  }
}

function withLineBreaks(text: string): string {
  return text.replaceAll('\\n', '\n');
}
