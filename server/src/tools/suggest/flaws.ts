// What makes a task a poor check.
import { join } from 'node:path';
import { lists } from '../../shell/index.ts';
import { listFolder, quote, shellWord } from '../../system/index.ts';
import { actionOf } from '../actions.ts';
import { commandText, unwrapped } from '../commands.ts';
import { proveConstant } from '../scripts.ts';
import { findIn } from '../sections.ts';
import { recordsExpectations } from '../test-selection.ts';
import { checksSomething, type TraceStep } from '../trace-step.ts';
import { type Trace, type TracedProject, traceLine } from '../trace.ts';
import { isIgnored, type Task, UNKNOWN } from './task.ts';

const ONLY_PRINTS =
  /^(\s*((?:#|\/\/)[^]*|(console\.\w+|print)\((["'])[^"'\n]*\4\)|(process|sys)\.exit\(0?\)|import sys|pass|;))*\s*$/;
const ONLY_REPORTS = / --?([ldn]|list-different|check\S*|diff|dry-run|verify\S*)( |$)/;
const LONGEST_IDLE_PROGRAM = 2000;
const LOCAL_ENVIRONMENT = /^(\.\/)?\.?v?env\//;

/** With the manifests of workspaces, in which a script of the root can start others. */
export function withWorkspaces({ root, packs }: TracedProject): TracedProject {
  const below = (folder: string) =>
    listFolder(join(root, folder))
      .filter((entry) => entry.isDirectory() && !/^\.|^node_modules$/.test(entry.name))
      .map(({ name }) => `${folder}${name}/`);
  const folders = ['', ...below(''), ...below('').flatMap(below)];
  return { root, packs, manifests: folders.map((folder) => `${folder}package.json`) };
}

export function traceTask(task: Task, project: TracedProject): Trace {
  return traceLine(task.lines.map((line) => `( ${line}\n)`).join('\n'), project);
}

export function flawOf(task: Task, trace: Trace, project: TracedProject): string | undefined {
  const ofSteps = trace.steps.flatMap((step) => flawOfStep(step, trace, project) ?? []);
  return task.flaw ?? ofSteps[0] ?? (task.isInexact ? undefined : whyConstant(task, trace, project));
}

function flawOfStep(
  { command, kind, isGuess, use }: TraceStep,
  { steps }: Trace,
  { packs }: TracedProject,
): string | undefined {
  if (use === 'utility' || use === 'task') return undefined;
  const text = commandText(unwrapped(command, packs));
  const name = quote(text.replaceAll(UNKNOWN, '…'), 50);
  const { within } = command;
  if (findIn(packs, 'endless_command', text) && !within.includes('background'))
    return `${name} keeps running, and never ends`;
  const formats =
    kind === 'format' &&
    !isGuess &&
    !ONLY_REPORTS.test(text) &&
    !within.includes('substitution') &&
    !within.includes('piped');
  if (formats || findIn(packs, 'rewriting_command', text)) {
    return `${name} may rewrite the files that it should judge`;
  }
  if (use === 'tests' && recordsExpectations(command, packs)) return `${name} rewrites what the tests expect`;
  if (actionOf(command, packs)) return `${name} commits, pushes or deploys`;

  const program = command.words[0]?.resolved ?? '';
  const makesEnvironment = steps.some(
    ({ tool, args }) => lists('venv virtualenv', tool) || (tool === 'uv' && lists('venv sync', args[0]?.value ?? '')),
  );
  return LOCAL_ENVIRONMENT.test(program) && !makesEnvironment
    ? `it needs ${quote(program)}, which a fresh clone lacks`
    : undefined;
}

function whyConstant({ lines }: Task, { steps, programs }: Trace, project: TracedProject): string | undefined {
  if (lines.length === 0) return 'it cannot fail, because it runs nothing';
  const loss = proveConstant(lines.map((line) => `sh -c ${shellWord(line)}`).join(' && '), 0, project);
  if (loss)
    return `it cannot fail, because ${lines.some(isIgnored) ? 'its runner is told to ignore the failure' : loss.reason}`;

  const isIdle = (text: string) =>
    text.length <= LONGEST_IDLE_PROGRAM && text.split('\n').every((line) => ONLY_PRINTS.test(line));
  const onlyPrints = ({ inlineProgram, scripts }: TraceStep) =>
    programs.some(({ text, path }) => (text === inlineProgram || scripts.includes(path ?? '')) && isIdle(text));
  const forgives = ({ command }: TraceStep) =>
    findIn(project.packs, 'forgiving_command', commandText(unwrapped(command, project.packs)));
  // Outside these, a step that reads no file may still decide something, as `exit 1` and `test -z "$X"` do.
  const isInert = (step: TraceStep) =>
    checksSomething(step)
      ? onlyPrints(step) || forgives(step)
      : step.use !== 'utility' || lists('echo printf true : cd', step.tool);
  if (steps.length === 0 || !steps.every(isInert)) return undefined;
  const forgiving = steps.find(forgives);
  return `it cannot fail, because ${forgiving ? `${quote(commandText(forgiving.command), 50)} exits 0 whatever it finds` : 'it only prints'}`;
}
