import type { Command, Word } from '../../shell/index.ts';
import { invocationOf } from './interpreters.ts';
import { examinesManifests, onlyParses, partArguments, runsTests } from './tools.ts';
import { isUtility, type Operands, operandsOf } from './utilities.ts';

/**
 * - `utility`: a standard program that does only what its arguments say.
 * - `inspector`: git, a parser or a syntax check. It reads the project and runs none of it.
 * - `inline`: an interpreter with its program on the command line.
 * - `script`: a file of the project is executed.
 * - `task`: a package script or a Make target.
 * - `tests`: a test runner.
 * - `tool`: anything else.
 */
export type Use = 'utility' | 'inspector' | 'inline' | 'script' | 'task' | 'tests' | 'tool';

/** One command that a check leads to. */
export interface Step extends Purpose {
  readonly command: Command;
  /** Where its relative paths may start, from the root. There are several when a variable hides the real one. */
  readonly folders: readonly string[];
}

export interface Purpose extends Operands {
  readonly use: Use;
  /** The program, or the module that `python -m` runs. */
  readonly tool: string;
  readonly args: readonly Word[];
  /** Files that tell a tool how to check. */
  readonly configs: readonly Word[];
  readonly inlineProgram?: string;
  /** The file that it executes, if the project has one of these. */
  readonly scripts: readonly string[];
  readonly isShellScript?: boolean;
}

/** What a command is for, going by its words alone. */
export function purposeOf({ program, words, input }: Command): Purpose {
  const [first, ...args] = words;
  const invocation = invocationOf(words, input);
  const base = { tool: program, args: invocation?.args ?? args, configs: [], scripts: [] };
  const given = { ...base, paths: partArguments(base.args).operands, patterns: [], names: [] };
  switch (invocation?.kind) {
    case 'syntax-check':
      return { ...given, use: 'inspector' };
    case 'tests':
      return { ...given, use: 'tests' };
    case 'inline':
      return { ...given, use: 'inline', inlineProgram: invocation.text };
    case 'file':
      return { ...given, use: 'script', scripts: [invocation.file.resolved], isShellScript: invocation.isShell };
    case 'module': {
      const path = invocation.name.replaceAll('.', '/');
      return { ...toolPurpose(invocation.name, invocation.args), scripts: [`${path}.py`, `${path}/__main__.py`] };
    }
    case undefined:
  }
  if (program === 'source' || program === '.') {
    return {
      ...given,
      paths: [],
      use: 'script',
      scripts: args.slice(0, 1).map(({ resolved }) => resolved),
      isShellScript: true,
    };
  }
  const scripts = first?.resolved.includes('/') ? [first.resolved] : [];
  if (!first || isUtility(program)) return { ...base, ...operandsOf(program, args), use: 'utility', scripts };
  if (program === 'git') return { ...base, ...operandsOf(program, args), use: 'inspector' };
  return { ...toolPurpose(program, args), scripts };
}

/** False for a step that only prints, prepares, or leads to other steps. */
export function checksSomething({ use, tool, paths, isShellScript }: Step): boolean {
  if (use === 'utility') return paths.length > 0 && !/^(cd|pushd|mkdir|rm)$/.test(tool);
  return use !== 'task' && !isShellScript;
}

function toolPurpose(tool: string, args: readonly Word[]): Purpose {
  const { configs, operands } = partArguments(args);
  const purpose = { tool, args, configs, scripts: [], paths: operands, patterns: [], names: [] };
  if (onlyParses(tool) || examinesManifests(tool, args)) return { ...purpose, use: 'inspector' };
  return { ...purpose, use: runsTests(tool, args) ? 'tests' : 'tool' };
}
