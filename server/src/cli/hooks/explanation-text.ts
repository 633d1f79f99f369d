import { type ExplainedObjection, type Explanation, placeOfEntry } from '../../hook/index.ts';
import { listOf, printable, quote } from '../../system/index.ts';
import { colours } from '../colours.ts';

const HEADINGS = {
  command: 'As a command',
  powershell: 'As a PowerShell command',
  message: 'As a closing message',
  write: 'As a file to write',
  event: 'This event',
};
const VERDICTS = {
  allow: ['green', 'allowed'],
  warn: ['yellow', 'allowed, with a warning'],
  ask: ['red', 'blocked until a person approves'],
  block: ['red', 'blocked'],
} as const;

/** How a text is read. */
export type TextKind = keyof typeof HEADINGS;

export function explanationLines(results: readonly (Explanation & { readonly kind: TextKind })[]): string[] {
  return [
    ...results.flatMap(({ kind, ...explanation }) => {
      const [colour, verdict] = VERDICTS[explanation.verdict];
      const details = detailsOf(explanation).map((line) => `  ${printable(line)}`.trimEnd());
      return [colours.bold(`${HEADINGS[kind]}: ${colours[colour](verdict)}`), ...details, ''];
    }),
    ...new Set(results.flatMap(({ notices }) => notices.map((notice) => `Note: ${printable(notice)}`))),
    ...new Set(results.map(({ packsHash }) => `Hash of the packs in force: sha256:${packsHash}`)),
  ];
}

function detailsOf({ rules, observations, objections, reply }: Explanation): string[] {
  const silent = rules.filter((name) => !objections.some(({ rule }) => rule === name));
  return [
    ...observations,
    ...objections.flatMap(objectionLines),
    ...(silent.length > 0 ? [`No objection from ${listOf(silent, 'or')}.`] : []),
    ...(rules.length === 0 ? ['Every rule that would look at it is off.'] : []),
    ...(reply === '' ? [] : ['The agent is told:', ...reply.split('\n').map((line) => `  | ${line}`)]),
  ];
}

function objectionLines({ rule, level, reason, triggers }: ExplainedObjection): string[] {
  return [
    // The reason for a block follows in the reply.
    level === 'block' ? `Rule ${rule} objects.` : `Rule ${rule} warns: ${reason}`,
    ...triggers.map(({ text, entry }) =>
      entry ? `  ${quote(text)} matches ${placeOfEntry(entry)}: ${entry.pattern}` : `  ${quote(text)}`,
    ),
  ];
}
