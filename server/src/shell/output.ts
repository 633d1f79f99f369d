import type { Command, Construct } from './command.ts';

/** What a command prints, where the line spells that out. */
export function outputOf({ program, words, input }: Pick<Command, 'program' | 'words' | 'input'>): string | undefined {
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
    // These change little of what passes through them.
    case 'tee':
    case 'envsubst':
    case 'sed':
    case 'sort':
    case 'uniq':
      return input;
    default:
      return undefined;
  }
}

/** What is known of the output of a stage, which may be a group or a loop. `depth` counts the constructs around it. */
export function outputOfStage(commands: readonly Command[], depth: number): string | undefined {
  const isTaken = (construct: Construct) => construct === 'substitution' || construct === 'piped';
  const known = commands
    .filter(({ within }) => !within.slice(depth).some(isTaken))
    .flatMap((command) => outputOf(command) ?? []);
  // A script that hands its input to each of many commands would otherwise multiply it.
  return known.length > 0 ? [...new Set(known)].join('\n') : undefined;
}

function withLineBreaks(text: string): string {
  return text.replace(/(\\r)?\\n/g, '\n');
}
