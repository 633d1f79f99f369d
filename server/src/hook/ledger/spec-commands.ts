// The commands that the project's spec declares to be checks. Its mistakes are for the gate to report.
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type * as Yaml from 'yaml';
import { type Command, readCommandLine } from '../../shell/index.ts';
import {
  asArray,
  asObject,
  asString,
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
  readonly commands: () => readonly string[];
}

const SPEC_NAME = 'truthgate.yaml';
const IS_OFF = /^(?:false|no|off)$/i;

const specOf = oncePer(({ projectFolder }: ProjectContext) => nearestSpec(projectFolder));

/** With other arguments, the same program may be meant to fail, so every word has to agree. */
export function isSpecCheck(command: Command, project: ProjectContext): boolean {
  const spec = specOf(project);
  const words = wordsOf(command);
  // To load the parser takes longer than the rest of the ledger, and most commands share no word with the spec.
  const mayBeListed = spec && words.every((word) => /[^\w./=-]/.test(word) || spec.text.includes(word));
  return mayBeListed === true && spec.commands().includes(words.join('\0'));
}

function nearestSpec(folder: string): Spec | undefined {
  const path = join(folder, SPEC_NAME);
  if (!existsSync(path)) return folder === dirname(folder) ? undefined : nearestSpec(dirname(folder));
  const text = orUndefined(() => readTextFile(path, LIMITS.specBytes));
  return text === undefined ? undefined : { text, commands: lazy(() => commandsOf(text)) };
}

function commandsOf(text: string): string[] {
  // The parser is a file of its own, because the engine is loaded on every tool call.
  const load = process.getBuiltinModule('node:module').createRequire(join(programFolder(), 'hook.cjs'));
  const { parseDocument } = load('./hook-yaml.bundled') as Pick<typeof Yaml, 'parseDocument'>;
  const document = parseDocument(text, { schema: 'failsafe', merge: true });
  const checks = asArray(asObject(orUndefined((): unknown => document.toJS())).checks).map(asObject);
  return checks
    .filter(({ type, enabled }) => type === 'command' && !IS_OFF.test(asString(enabled) ?? ''))
    .filter((check) => Number(check.expect_exit ?? 0) === 0)
    .flatMap(({ run }) => readCommandLine(asString(run) ?? '').commands)
    .filter(({ within }) => within.every((construct) => construct === 'subshell'))
    .map((command) => wordsOf(command).join('\0'));
}

/** `./check.sh` and `bash check.sh` are one command. */
function wordsOf({ words }: Command): string[] {
  const values = words.map(({ resolved }) => resolved.replace(/^\.\//, ''));
  return /^(?:ba)?sh$/.test(values[0] ?? '') ? values.slice(1) : values;
}
