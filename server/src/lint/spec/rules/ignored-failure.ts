import { parse, type Statement } from 'unbash';
import { locate } from '../../../gate/index.ts';
import { lists, readRunLine } from '../../../shell/index.ts';
import { insertion, quote, type Span } from '../../../system/index.ts';
import { lossOf, specRule } from '../linted-spec.ts';
import { inSpec } from '../repairs.ts';

/** Commands that prepare, print or tidy up. Nobody runs them for their verdict. */
const NOT_CHECKS =
  ': . cat cd chmod cp date echo export kill ls mkdir mv popd printf pushd pwd rm set sleep source touch trap true umask unset wait';

export const ignoredFailure = specRule('ignored-failure', 'warning', function* (spec) {
  for (const command of spec.commands.filter(({ check }) => /[;\n]\s*\S/.test(check.run))) {
    const { run } = command.check;
    const span = spec.prove(`ignored ${run}`, () => findIgnoredCommand(run));
    if (span === undefined || lossOf(spec, command)) continue;
    const edits = [insertion(0, run.trim().includes('\n') ? 'set -e\n' : 'set -e; ')];
    yield {
      span: locate(command.value, span),
      message:
        `Only the last command decides, so the check passes even if ${quote(run.slice(span.start, span.end), 40)} ` +
        'fails. Start with "set -e", or add "|| true" here if that is meant.',
      fixes: inSpec(command, [{ title: 'Stop at the first failure with "set -e"', edits }]),
    };
  }
});

function findIgnoredCommand(run: string): Span | undefined {
  if (readRunLine(run).kind !== 'shell' || /\$\{?\?|\bset\s.*(?:-\w*e|errexit)|\btrap\b/.test(run)) return undefined;
  const ignored = parse(run).commands.slice(0, -1).find(isPlainCheck)?.command;
  return ignored && { start: ignored.pos, end: ignored.end };
}

/** A command whose output is saved is judged by that output, later. */
function isPlainCheck({ command, background }: Statement): boolean {
  if (background || command.type !== 'Command' || command.name === undefined) return false;
  const savesOutput = command.redirects.some(
    (redirect) => redirect.type === 'Redirect' && !/^(?:\/dev\/null|\d)$/.test(redirect.target?.value ?? ''),
  );
  return !savesOutput && !lists(NOT_CHECKS, command.name.value);
}
