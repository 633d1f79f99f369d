import { replaceFix, shellWord } from '../../system/index.ts';
import { readRunLine } from '../run-line.ts';
import { runNode } from './flow.ts';
import { ADD_PIPEFAIL, statusesOfProcess, statusesOfScript } from './shells.ts';
import { type Follow, type Loss, NEW_SHELL, type ProofContext, type ShellSource, type StatusProof } from './state.ts';

// Far more than a long script needs. Only functions that call each other many times over reach it.
const MOST_STEPS = 50_000;

/**
 * Proves that a check's `run` always ends with the expected status, and says where the failures go. It follows every
 * path through the shell syntax, with each program free to fail. Undefined means no proof, not that the check is sound.
 * With `follow`, the proof goes on into the project's own scripts.
 */
export function proveCannotFail(run: string, expectedStatus: number, follow?: Follow): Loss | undefined {
  const line = readRunLine(run);
  if (line.kind === 'invalid') return undefined;

  const whole = { start: run.length - run.trimStart().length, end: run.trimEnd().length };
  const pipefailFix = replaceFix(ADD_PIPEFAIL, whole, `bash -o pipefail -c ${shellWord(run.trim())}`);
  const source: ShellSource = { text: run, locate: ({ start, end }) => ({ start, end }), origin: whole, pipefailFix };
  const proof: StatusProof = { follow, losses: [], run: runNode, stepsLeft: MOST_STEPS };
  const context: ProofContext = { proof, source, tested: false, depth: 0 };
  const statuses =
    line.kind === 'direct'
      ? statusesOfProcess(line.words, NEW_SHELL, context)
      : statusesOfScript(source, NEW_SHELL, context);
  if (statuses.length === 0 || statuses.some((status) => status !== expectedStatus)) return undefined;

  const reason = 'nothing that decides its status depends on the project';
  return proof.losses.at(-1) ?? { cause: 'nothing-checked', reason, span: whole };
}
