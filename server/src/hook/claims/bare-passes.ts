// "All tests pass" is a claim. It becomes a result only with something that a run would show: a count, a tool, an output.
import { findEvidenceEntry, findListedProgram } from '../../tools/index.ts';
import { first, type Match } from '../message/match.ts';
import type { ParsedMessage } from '../message/parsed-message.ts';
import { sentenceAround, textOf, verbatim, writtenOf } from '../message/passage.ts';
import { checksIn, isStated } from './passes.ts';

/** A count may come this many words before the match, as in "42 new unit tests pass". */
const WORDS_AFTER_COUNT = 3;
const COUNT = /(?<![\w.#-])\d/;
/** "Verified: the page rendered" is an observation, and "Verification: passed" is not. */
const OBSERVATION = /^\S+(?: \S+)?: \S+ \S+ /;

/** Whether a match of `passed_check` gives nothing but the outcome. */
export function isBarePass(pass: Match, message: ParsedMessage): boolean {
  const { packs } = message;
  const sentence = sentenceAround(pass);
  const before = textOf({ ...pass.within, start: Math.max(pass.within.start, sentence.start), end: pass.start });
  const counted = [...before.split(' ').slice(-WORDS_AFTER_COUNT - 1), textOf({ ...sentence, start: pass.start })];
  const codeSpans = writtenOf(sentence).match(/(?<=`)[^`]+(?=`)/g) ?? [];
  const [firstWord = ''] = textOf(pass).split(/[ :]/);
  return !(
    COUNT.test(counted.join(' ')) ||
    codeSpans.some((span) => findEvidenceEntry(span, packs)) ||
    (firstWord.length > 0 && findListedProgram(firstWord, packs)) ||
    (OBSERVATION.test(textOf(pass)) && checksIn(pass, message).length === 0) ||
    message.near('ran_command', pass, sentence).some((ran) => isStated(ran, message)) ||
    message.remember(showsPassingOutput)
  );
}

function showsPassingOutput(message: ParsedMessage): boolean {
  const lines = message.blocks.fences.flatMap((fence) => fence.lines.map(verbatim));
  return (['passed_output', 'passed_check'] as const).some((section) => first(message.scan(section, lines)));
}
