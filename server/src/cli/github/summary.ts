import { stripVTControlCharacters } from 'node:util';
import {
  type CheckResult,
  describeControl,
  summarize,
  summarizeControls,
  type Verification,
  worstFirst,
} from '../../gate/index.ts';
import { maskText } from '../../guard/index.ts';
import { inlineCode, plural, printable, shorten } from '../../system/index.ts';

// GitHub drops a summary that is larger than 1 MB.
const CHECKS_SHOWN = 200;
const REPORT_CHARACTERS = 50_000;

const MARKS = { verified: '✅', failed: '❌', unverified: '❓', fail_constant: '⛔' };

/** The checks that need attention come first. */
export function verificationSummary(specPath: string, verification: Verification): string {
  const results = worstFirst(verification.results);
  const rest = results.length - CHECKS_SHOWN;
  return [
    `## Truthgate ${summarize(verification)}`,
    `Spec: ${inlineCode(specPath)}. Controls: ${summarizeControls(verification)}.`,
    results.slice(0, CHECKS_SHOWN).map(checkItem).join('\n'),
    ...(rest > 0 ? [`And ${plural(rest, 'more check')}, in the log.`] : []),
  ].join('\n\n');
}

/** An indented code block has no closing fence for the text to imitate. */
export function reportSummary(heading: string, report: string): string {
  const lines = shorten(maskText(stripVTControlCharacters(report)), REPORT_CHARACTERS)
    .trimEnd()
    .split('\n');
  return `## ${heading}\n\n${lines.map((line) => `    ${printable(line)}`).join('\n')}`;
}

function checkItem({ name, verdict, detail, control }: CheckResult): string {
  const mark = verdict === 'verified' && control.outcome !== 'caught' ? '⚠️' : MARKS[verdict];
  const reason = verdict === 'verified' ? describeControl(control) : detail;
  return `- ${mark} **${verdict}** ${inlineCode(name)}: ${inlineCode(maskText(reason), 500)}`;
}
