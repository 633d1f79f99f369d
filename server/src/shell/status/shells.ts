import { parse } from 'unbash';
import { replaceFix, type Span } from '../../system/index.ts';
import type { Word } from '../command.ts';
import { lists } from '../options.ts';
import { unquote } from '../quoting.ts';
import { plainWord, programName } from '../words.ts';
import { lostByRunner } from './losses.ts';
import { readShellOptions } from './options.ts';
import { statusesOfProgram, withoutWrappers } from './programs.ts';
import {
  ANY_STATUS,
  type ProofContext,
  deeper,
  NEW_SHELL,
  type ShellSource,
  type RunState,
  type Status,
  Unprovable,
} from './state.ts';

export const ADD_PIPEFAIL = 'Run in bash with pipefail';

/** The statuses with which a separate process can end. A shell is followed into its script. */
export function statusesOfProcess(
  given: readonly Word[],
  { moved }: RunState,
  context: ProofContext,
): readonly Status[] {
  const words = withoutWrappers(given);
  const [program] = words;
  if (!program) return ANY_STATUS;
  const start = { ...NEW_SHELL, moved };
  const origin = context.source.locate({ start: program.start, end: words.at(-1)?.end ?? 0 }) ?? context.source.origin;
  return orAnyStatus(() => {
    const isShell = lists('sh bash dash ash', programName(program));
    const { state, inline, operands } = readShellOptions(isShell ? words.slice(1) : [], start);
    const [script] = operands;
    if (inline) {
      if (!script?.literal) return ANY_STATUS;
      return statusesOfScript(inlineSource(program, script, context.source, origin), state, context);
    }
    const followed = moved ? undefined : context.proof.follow?.(words);
    if (!followed) return statusesOfProgram(words);
    // A `#!` line counts only when the file is started by its own name.
    const options = isShell ? [] : followed.options.map((option) => plainWord(option, origin));
    const source = { text: followed.text, label: followed.label, locate: () => undefined, origin };
    if (followed.dropsFailures) lostByRunner({ ...context, source }, followed.dropsFailures);
    const entry = { ...readShellOptions(options, state).state, moved: followed.moved === true };
    return statusesOfScript(source, entry, context);
  });
}

export function statusesOfScript(source: ShellSource, start: RunState, outer: ProofContext): readonly Status[] {
  return orAnyStatus(() => {
    const context = deeper(outer, { source, tested: false });
    return inSubshell(start, context, (state) => runText(state, context));
  });
}

/** Runs `work` in a shell of its own, of which only the final status is left. */
export function inSubshell(
  start: RunState,
  context: ProofContext,
  work: (state: RunState) => RunState[],
): readonly Status[] {
  return orAnyStatus(() => {
    const ends = work({ ...start, exitTrap: undefined });
    // Shells disagree on a `return` outside a function and on a `break` outside a loop.
    if (ends.some(({ flow }) => flow !== 'next' && flow !== 'exit')) throw new Unprovable();
    return [...new Set(ends.flatMap((state) => afterExitTrap(state, context)))];
  });
}

/** The trap changes the status only by exiting. A bare `exit` in it may stand for the status from before the trap. */
function afterExitTrap(state: RunState, context: ProofContext): Status[] {
  const text = state.exitTrap;
  if (!text) return [state.status];
  const source = { ...context.source, text, locate: () => undefined, pipefailFix: undefined };
  const ends = runText({ ...state, flow: 'next' }, deeper(context, { source, tested: false }));
  const exitsBare = /\bexit\b(?!\s+\d)/.test(text) || state.functions.size > 0;
  return ends.flatMap(({ flow, status }) => {
    if (flow === 'next') return state.status;
    return exitsBare || flow !== 'exit' ? [status, state.status] : status;
  });
}

function runText(state: RunState, context: ProofContext): RunState[] {
  const script = parse(context.source.text);
  if (script.errors?.length) throw new Unprovable();
  return context.proof.run(script, state, context);
}

function orAnyStatus(prove: () => readonly Status[]): readonly Status[] {
  try {
    return prove();
  } catch (error) {
    if (error instanceof Unprovable || error instanceof RangeError) return ANY_STATUS;
    throw error;
  }
}

function inlineSource(shell: Word, script: Word, outer: ShellSource, origin: Span): ShellSource {
  const characters = ['"\\', '"\\$`']
    .map((escapable) => unquote(script.text, escapable).characters.filter(({ value }) => value !== ''))
    .find((candidate) => candidate.map(({ value }) => value).join('') === script.value);
  const locate = (span: Span) => {
    const start = characters?.[span.start]?.start;
    const end = span.end > span.start ? characters?.[span.end - 1]?.end : start;
    if (start === undefined || end === undefined) return undefined;
    return outer.locate({ start: script.start + start, end: script.start + end });
  };
  const shellSpan = outer.locate(shell);
  // Many systems' sh has no pipefail.
  const pipefailFix = shellSpan && replaceFix(ADD_PIPEFAIL, shellSpan, 'bash -o pipefail');
  return { text: script.value, label: outer.label, locate, origin, pipefailFix };
}
