// The commands that the project's spec declares to be checks. Its mistakes are for the gate to report.
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import type * as Yaml from 'yaml';
import { type Command, leadingAssignments, readCommandLine } from '../../shell/index.ts';
import {
  asArray,
  asObject,
  asString,
  isSamePath,
  lazy,
  LIMITS,
  oncePer,
  orUndefined,
  programFolder,
  readTextFile,
} from '../../system/index.ts';
import type { ProjectContext } from './project.ts';

interface Spec {
  readonly text: string;
  readonly commands: () => readonly SpecCommand[];
}

interface SpecCommand {
  readonly words: string;
  /** Where it runs, if its check has a `cwd`. */
  readonly folder: string | undefined;
  /** The names in its check's `env`. */
  readonly variables: readonly string[];
}

const SPEC_NAME = 'truthgate.yaml';
const IS_OFF = /^(?:false|no|off)$/i;

const specOf = oncePer(({ projectFolder }: ProjectContext) => nearestSpec(projectFolder));

/** With other arguments, the same program may be meant to fail, so every word has to agree, as do `cwd` and `env`. */
export function isSpecCheck(command: Command, folder: string | undefined, project: ProjectContext): boolean {
  const spec = specOf(project);
  const words = wordsOf(command);
  // To load the parser takes longer than the rest of the ledger, and most commands share no word with the spec.
  const mayBeListed = spec && words.every((word) => /[^\w./=-]/.test(word) || spec.text.includes(word));
  const assigned = leadingAssignments(command).map(({ value }) => value.split('=')[0]);
  const agrees = (listed: SpecCommand) =>
    listed.words === words.join('\0') &&
    (listed.folder === undefined || (folder !== undefined && isSamePath(listed.folder, folder))) &&
    listed.variables.every((name) => assigned.includes(name));
  return mayBeListed === true && spec.commands().some(agrees);
}

function nearestSpec(folder: string): Spec | undefined {
  const path = join(folder, SPEC_NAME);
  if (!existsSync(path)) return folder === dirname(folder) ? undefined : nearestSpec(dirname(folder));
  const text = orUndefined(() => readTextFile(path, LIMITS.specBytes));
  return text === undefined ? undefined : { text, commands: lazy(() => commandsOf(text, folder)) };
}

function commandsOf(text: string, specFolder: string): SpecCommand[] {
  // The parser is a file of its own, because the engine is loaded on every tool call.
  const load = process.getBuiltinModule('node:module').createRequire(join(programFolder(), 'hook.cjs'));
  const { parseDocument } = load('./hook-yaml.bundled') as Pick<typeof Yaml, 'parseDocument'>;
  const document = parseDocument(text, { schema: 'failsafe', merge: true });
  const spec = asObject(orUndefined((): unknown => document.toJS()));
  const root = resolve(specFolder, asString(spec.root) ?? '.');
  return asArray(spec.checks)
    .map(asObject)
    .filter(({ type, enabled }) => type === 'command' && !IS_OFF.test(asString(enabled) ?? ''))
    .filter((check) => Number(check.expect_exit ?? 0) === 0)
    .flatMap(({ run, cwd, env }) =>
      readCommandLine(asString(run) ?? '')
        .commands.filter(({ within }) => within.every((construct) => construct === 'subshell'))
        .map((command) => ({
          words: wordsOf(command).join('\0'),
          folder: typeof cwd === 'string' ? resolve(root, cwd, command.folder ?? '.') : undefined,
          variables: Object.keys(asObject(env)),
        })),
    );
}

/** `./check.sh` and `bash check.sh` are one command. */
function wordsOf({ words }: Command): string[] {
  const values = words.map(({ resolved }) => resolved.replace(/^\.\//, ''));
  return /^(?:ba)?sh$/.test(values[0] ?? '') ? values.slice(1) : values;
}
