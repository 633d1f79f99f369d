import { locate } from '../../../gate/spec/scalar-text.ts';
import type { Word } from '../../../shell/command.ts';
import { readRunLine } from '../../../shell/run-line.ts';
import { replaceFix, type Fix } from '../../../system/edits.ts';
import { quote, shellWord } from '../../../system/text.ts';
import { inSpec } from '../repairs.ts';
import type { SpecRule } from '../subject.ts';

export const unexpandedWord: SpecRule = {
  code: 'unexpanded-word',
  severity: 'warning',
  *check({ commands }) {
    for (const command of commands.filter(({ check }) => /[*?[$~]/.test(check.run))) {
      const { run } = command.check;
      const line = readRunLine(run);
      for (const word of line.kind === 'direct' ? line.unexpanded.filter(isMeantForShell) : []) {
        const quoting = replaceFix('Quote it, to pass it as written', word, shellWord(word.value));
        yield {
          span: locate(command.value, word),
          message:
            `This command runs without a shell, so the program gets ${quote(word.value)} as written, unexpanded. ` +
            'Run it with sh -c, or quote the word if that is meant.',
          fixes: inSpec(command, [inShell(run), quoting]),
        };
      }
    }
  },
};

/** No shell would find files for a URL, `--include=*.py` or `test_a.py::case[1]`, so it passes them on as well. */
function isMeantForShell({ text }: Word): boolean {
  return /\$[\w{]|^~/.test(text) || !/^-|:\/\/|::|^\.?\w*\[[\w,-]+\]$/.test(text);
}

function inShell(run: string): Fix {
  return replaceFix('Run it in a shell', { start: 0, end: run.trimEnd().length }, `sh -c ${shellWord(run.trim())}`);
}
