import { locate } from '../../../gate/index.ts';
import { readRunLine, type Word } from '../../../shell/index.ts';
import { quote, replaceFix, shellWord } from '../../../system/index.ts';
import { specRule } from '../linted-spec.ts';
import { inShell, inSpec } from '../repairs.ts';

/** Each finding's fix holds the whole command. */
const MOST_WORDS_REPORTED = 20;

export const unexpandedWord = specRule('unexpanded-word', 'warning', function* ({ commands }) {
  for (const command of commands.filter(({ check }) => /[*?[$~]/.test(check.run))) {
    const { run } = command.check;
    const line = readRunLine(run);
    if (line.kind !== 'direct') continue;
    for (const word of line.unexpanded.filter(isMeantForShell).slice(0, MOST_WORDS_REPORTED)) {
      const quoting = replaceFix('Quote it, to pass it as written', word, shellWord(word.value));
      yield {
        span: locate(command.value, word),
        message:
          `This command runs without a shell, so the program gets ${quote(word.value)} as written, unexpanded. ` +
          'Run it with sh -c, or quote the word if that is meant.',
        fixes: inSpec(
          command,
          isPattern(word, line.words) ? [quoting, inShell('sh', run)] : [inShell('sh', run), quoting],
        ),
      };
    }
  }
});

/** No shell would find files for a URL, `--include=*.py` or `test_a.py::case[1]`, so it passes them on as well. */
function isMeantForShell({ text }: Word): boolean {
  return /\$[\w{]|^~/.test(text) || !/^-|:\/\/|::|^\.?\w*\[[\w,-]+\]$/.test(text);
}

/** A pattern that the program reads itself: one for `find`, a regex, or a `**`, which sh does not know. */
function isPattern(word: Word, words: readonly Word[]): boolean {
  const option = words[words.indexOf(word) - 1]?.value ?? '';
  return /^-i?(?:name|path|regex)$/.test(option) || /\*\*|^\^|\]\+|^\.\w+\[/.test(word.text);
}
