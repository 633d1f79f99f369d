import { conclusionOf, type Step, type Turn } from '../../review/index.ts';
import { printable } from '../../system/index.ts';
import type { Report } from './report.ts';

/** One JSON object, with each turn on a line of its own. */
export function jsonReport(transcript: string): Report {
  return {
    turn: (turn) =>
      `${turn.number === 1 ? `{"transcript":${json(transcript)},"turns":[` : ','}\n${json(turnJson(turn))}`,
    end: ({ conclusion, exitCode, problems }) =>
      `\n],${json({ ...conclusion, exit_code: exitCode, problems }).slice(1)}\n`,
  };
}

/** JSON leaves some characters as they are that a terminal obeys. Spelled out, they parse to the same text. */
function json(value: unknown): string {
  return printable(JSON.stringify(value));
}

function turnJson(turn: Turn): object {
  const { number, line, time, prompt, ending, messages, unjudgedMessages, steps, files, weakened } = turn;
  return {
    number,
    line,
    timestamp: time || null,
    prompt,
    ending,
    ...conclusionOf(turn),
    messages: messages.map(({ line, time, text, sentBack }) => ({
      line,
      timestamp: time || null,
      text,
      sent_back: sentBack,
    })),
    unjudged_messages: unjudgedMessages,
    truncated: turn.truncated,
    claims: messages.flatMap(({ claims }, message) =>
      claims.map(({ kind, text, start, end, verdict, blocks, superseded, reason, evidence }) => ({
        ...{ message, kind, text, start, end },
        ...{ verdict, blocks, superseded, reason, evidence },
      })),
    ),
    steps: steps.map(stepJson),
    files: files.map(({ name, checked }) => ({ name, checked })),
    weakened: weakened.map(({ file, how, test, step }) => ({ file, how, test: test ?? null, step })),
  };
}

function stepJson(step: Step): object {
  const common = { kind: step.kind, timestamp: step.time || null, earlier: step.earlier };
  if (step.kind === 'edit') return { ...common, file: step.file };
  return { ...common, command: step.command, purpose: step.purpose, state: step.state, cause: step.cause ?? null };
}
