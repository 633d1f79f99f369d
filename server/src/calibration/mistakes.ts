import { describeMistake, type FileMistake, plural, UserError } from '../system/index.ts';

const MISTAKES_SHOWN = 20;

/** What is wrong with a samples file, as a message for the terminal and as places for the editor. */
export class SampleMistakes extends UserError {
  constructor(
    path: string,
    readonly mistakes: readonly FileMistake[],
  ) {
    const heading = mistakes.length > 1 ? [`${plural(mistakes.length, 'mistake')} in ${path}`] : [];
    const lines = mistakes.slice(0, MISTAKES_SHOWN).map((mistake) => describeMistake(path, mistake));
    super([...heading, ...lines].join('\n'));
  }
}
