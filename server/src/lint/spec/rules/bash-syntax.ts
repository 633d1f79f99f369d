import { locate } from '../../../gate/index.ts';
import { readRunLine, unquote } from '../../../shell/index.ts';
import { quote, type Span } from '../../../system/index.ts';
import { specRule } from '../linted-spec.ts';
import { inShell, inSpec } from '../repairs.ts';

const BASH_ONLY =
  /(?<=(?:^|[;&|(\n]|\bif|\bthen|!) {0,20})(?:\[\[|source)(?= )|(?<= )[<>]\(|&>|<<<|\|&|(?<=\bset -\w*o )pipefail/;

export const bashSyntax = specRule('bash-syntax', 'warning', function* ({ commands }) {
  for (const command of commands.filter(({ check }) => BASH_ONLY.test(check.run))) {
    const { run } = command.check;
    const span = findBashSyntax(run);
    if (span === undefined) continue;
    const runner = readRunLine(run).kind === 'shell' ? 'in sh, which on many systems is not bash' : 'without a shell';
    yield {
      span: locate(command.value, span),
      message: `${quote(run.slice(span.start, span.end))} needs bash, but this command runs ${runner}. Run it with bash -c.`,
      fixes: inSpec(command, [inShell('bash', run)]),
    };
  }
});

function findBashSyntax(run: string): Span | undefined {
  // Comments and the text of a here-document are no syntax.
  const code = run.replace(/(?<!\S)#.*|(?<!<)<<(?!<)[^]*/g, (text) => ' '.repeat(text.length));
  const unquoted = unquote(code, '"\\').characters.map(({ value, quoting, start, end }) =>
    quoting === 'none' ? value : '_'.repeat(end - start),
  );
  const match = BASH_ONLY.exec(unquoted.join(''));
  return match ? { start: match.index, end: match.index + match[0].length } : undefined;
}
