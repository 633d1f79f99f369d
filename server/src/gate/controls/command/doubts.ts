import { stripVTControlCharacters } from 'node:util';
import { type Environment, quote } from '../../../system/index.ts';
import { mayHoldSecrets } from '../../../tools/index.ts';
import { variablesIn } from '../../spec/env-value.ts';
import { searchesAndFails } from './absence.ts';
import type { CheckAnalysis } from './analysis.ts';
import { findOutsideInput } from './outside.ts';

const ONLINE_CODE = /\bfetch\(|\b(urllib|requests|httpx|axios|socket|net\/http)\b|['"](node:)?(https?|net)['"]/;
const VARIABLE = /(?:\$[{(]?|\b(?:env|environ|getenv|printenv|ENV)(?:\.get|\.fetch)?[ .[({'"]{1,3})([A-Za-z_]\w*)/g;
/** Set nearly everywhere, so a command that reads one is not checking it. */
const EVERYDAY_VARIABLE = /^(PATH|HOME|PWD|TMPDIR|LANG|LC_\w+|TZ|TERM|CI|USER|SHELL)$/;
const GIVES_UP = /skip|refused|unreachable|unavailable|offline|not (running|available|reachable)|connect/i;

/** A line that a command prints only in the sandbox, and that shows it passing for lack of a service. */
export function findSkipInSandbox(realOutput: string, intactOutput: string): string | undefined {
  const withoutTimes = (line: string) => line.replace(/[\d.]+ ?m?s\b/g, '').trim();
  const real = new Set(stripVTControlCharacters(realOutput).split('\n').map(withoutTimes));
  return intactOutput.split('\n').find((line) => GIVES_UP.test(line) && !real.has(withoutTimes(line)));
}

/** Why a command that passes with the source broken may still be able to fail. */
export function findDoubt(analysis: CheckAnalysis, env: Environment): string | undefined {
  const { project, roles, tests, isAbsence, emptyHelper } = analysis;
  if (emptyHelper === undefined && (isAbsence || tests.some(searchesAndFails))) {
    return 'it passes on finding nothing, and no world held what it looks for';
  }
  const secret = [...roles.named].find((path) => mayHoldSecrets(path) && project.files.has(path));
  if (secret !== undefined && !roles.onlyReads) return `it reads ${quote(secret)}, and no world changes a secret path`;

  const variable = variablesReadBy(analysis).find((name) => env[name]);
  if (variable !== undefined) return `it reads the variable ${variable}, which no world changes`;

  const outside = findOutsideInput(analysis);
  if (outside !== undefined) return `${outside}, and no world changes that`;
  return codeOf(analysis).some((text) => ONLINE_CODE.test(text))
    ? 'it may be checking a service, which no world changes'
    : undefined;
}

/** The inherited variables that it reads. */
export function variablesReadBy(analysis: CheckAnalysis): string[] {
  const { env = [] } = analysis.check;
  const isReplaced = (name: string) => env.some(([own, value]) => own === name && !variablesIn(value).includes(name));
  return [...analysis.trace.lines.map(({ source }) => source), ...codeOf(analysis)]
    .flatMap((text) => [...text.matchAll(VARIABLE)].map(([, name = '']) => name))
    .filter((name) => !EVERYDAY_VARIABLE.test(name) && !isReplaced(name));
}

function codeOf({ trace, tests }: CheckAnalysis): string[] {
  return [...trace.programs.map(({ text }) => text), ...tests];
}
