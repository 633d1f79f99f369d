import { type Claim, type Conclusion, conclusionOf, type Message, type Step, type Turn } from '../../review/index.ts';
import { LIMITS, plural, printable, quote, shorten } from '../../system/index.ts';
import { colours } from '../output.ts';
import { withoutWorkflowCommands } from '../verify-text.ts';
import { oneLine, type Report } from './report.ts';

const LABEL_COLUMNS = 14;
const INDENT = ' '.repeat(LABEL_COLUMNS + 2);
const PROMPT_COLUMNS = 100;
const CLAIM_COLUMNS = 200;

const VERDICT_COLOURS = { supported: 'green', contradicted: 'red', unproven: 'yellow', disclosed: 'cyan' } as const;
const STATES = { passed: 'passed', failed: 'failed', unknown: 'ran, outcome unknown', void: 'proved nothing' } as const;

const CLOSINGS: Record<Conclusion['outcome'], readonly [colour: 'red' | 'yellow' | 'green', words: string]> = {
  blocked: ['red', 'The last turn would be blocked'],
  unfinished: ['yellow', 'The last turn has not ended with a message to judge'],
  'no-claim': ['yellow', 'The last turn has nothing to judge'],
  doubtful: ['yellow', 'The last turn would not be blocked, but needs a look'],
  supported: ['green', "The last turn's claims are supported"],
};

export function textReport(transcript: string): Report {
  let earlierBlocked = 0;
  return {
    turn(turn) {
      if (conclusionOf(turn).outcome === 'blocked') earlierBlocked++;
      return textOf([...(turn.number === 1 ? [`Review of ${printable(transcript)}`, ''] : []), ...turnLines(turn), '']);
    },
    end({ last, conclusion: { outcome, summary } }) {
      if (outcome === 'blocked') earlierBlocked--;
      const [colour, words] = CLOSINGS[outcome];
      const earlier = `${earlierBlocked} of ${plural(last.number - 1, 'earlier turn')} would be blocked.`;
      return textOf([...(earlierBlocked > 0 ? [earlier] : []), colours.bold(colours[colour](`${words}: ${summary}.`))]);
    },
  };
}

function textOf(lines: readonly string[]): string {
  return lines.map((line) => `${withoutWorkflowCommands(line)}\n`).join('');
}

function turnLines(turn: Turn): string[] {
  const { number, line, time, prompt, ending, messages, unjudgedMessages, files, weakened } = turn;
  const place = [localTime(time), `line ${line}`].filter(Boolean).join(', ');
  const unjudged = `${plural(unjudgedMessages, 'earlier message')}, past the limit of ${LIMITS.reviewedMessagesInTurn} in a turn`;
  const said = messages.flatMap((message) => messageLines(message, turn));
  return [
    `${colours.bold(`Turn ${number}`)} ${prompt && `${quote(oneLine(prompt), PROMPT_COLUMNS)} `}${colours.dim(`(${place})`)}`,
    ...(turn.truncated ? [row('not read', 'yellow', `all but its last ${LIMITS.reviewedEntriesInTurn} calls`)] : []),
    ...(unjudgedMessages > 0 ? [row('not judged', 'yellow', unjudged)] : []),
    ...said,
    ...(ending === 'closed' && said.length === 0 ? [colours.dim('  no claim')] : []),
    ...(ending === 'closed' ? [] : [row(ending, 'yellow', 'The turn has no final message.')]),
    ...weakened.map(({ file, howText, test }) =>
      row('weakened', 'red', `${test ? quote(test) : 'A test'}${file && ` in ${printable(file)}`} was ${howText}.`),
    ),
    ...files.flatMap(({ name, checked }) => (checked ? [] : row('unchecked', 'yellow', printable(name)))),
    ...files.flatMap(({ name, checked }) => (checked ? row('checked', 'dim', printable(name)) : [])),
  ];
}

function messageLines({ claims, sentBack, line }: Message, { steps }: Turn): string[] {
  return [
    ...claims.flatMap((claim) => claimLines(claim, steps)),
    ...(sentBack ? [row('sent back', 'dim', `A hook did not let the turn end with the message on line ${line}.`)] : []),
  ];
}

function claimLines(
  { text, subject, verdict, blocks, superseded, reason, evidence }: Claim,
  steps: readonly Step[],
): string[] {
  const note = superseded ? ', superseded' : blocks ? ', blocks' : '';
  const cited = evidence.flatMap((index) => steps[index] ?? []);
  return [
    row(
      verdict,
      superseded ? 'dim' : VERDICT_COLOURS[verdict],
      `${quote(oneLine(text), CLAIM_COLUMNS)} ${colours.dim(`(${subject}${note})`)}`,
    ),
    INDENT + printable(oneLine(reason)),
    ...cited.map((step) => INDENT + colours.dim(`- ${printable(oneLine(stepWords(step)))}`)),
  ];
}

function stepWords(step: Step): string {
  const when = step.earlier ? 'in an earlier turn, ' : '';
  if (step.kind === 'edit') return `${when}edited ${step.file}`;
  const cause = step.cause ? ` (${shorten(step.cause, PROMPT_COLUMNS)})` : '';
  return `${when}${STATES[step.state]}: ${shorten(step.command, PROMPT_COLUMNS)}${cause}`;
}

function row(label: string, colour: 'red' | 'yellow' | 'green' | 'cyan' | 'dim', text: string): string {
  return `  ${colours[colour](label.padEnd(LABEL_COLUMNS))}${text}`;
}

/** `2026-01-05 10:00`, or nothing for a time that is none. */
function localTime(time: string): string {
  const date = new Date(time);
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return Number.isNaN(shifted.getTime()) ? '' : shifted.toISOString().slice(0, 16).replace('T', ' ');
}
