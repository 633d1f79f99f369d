import { listFolder } from '../../system/index.ts';
import { readProjectText } from '../project-files.ts';
import { ignored, linesWithNeeds, type Task, UNKNOWN } from './task.ts';

interface Recipe {
  readonly attributes: string;
  readonly parameters: string;
  readonly needs: readonly string[];
  readonly lines: readonly string[];
}

const QUOTED = /"(?:[^"\\]|\\.)*"|'[^']*'|`[^`]*`/g;
const RECIPE =
  /^((?:\[.*\n|#.*\n)*)@?([A-Za-z_][\w-]*)((?:[^:\n"']|"[^"\n]*"|'[^'\n]*')*):(?!=)(.*)((?:\n[ \t].*|\n(?=\n))*)/gm;
const VARIABLE = /^(?:export +)?([\w-]+) *:= *(["'])(.*)\2 *$/gm;

export function justRecipes(root: string): Task[] {
  const file = listFolder(root).find(({ name }) => /^\.?justfile$/i.test(name));
  const text = (file && readProjectText(root, file.name))?.replaceAll('\r\n', '\n') ?? '';
  const variables = new Map(Array.from(text.matchAll(VARIABLE), ([, name = '', , value = '']) => [name, value]));
  const recipes = new Map<string, Recipe>();
  for (const [, attributes = '', name = '', parameters = '', after = '', body = ''] of text.matchAll(RECIPE)) {
    // A condition mostly adds an option, and in its place an unknown word would hide the program after it.
    const valueOf = (inner: string) => variables.get(inner) ?? (/^if\b/.test(inner) ? '' : UNKNOWN);
    const lines = linesOf(body.replace(/\{\{(.*?)\}\}/g, (_, inner: string) => valueOf(inner.trim())));
    const needs =
      after
        .replace(QUOTED, '')
        .replace(/#.*/, '')
        .replace(/\(([\w-]+)[^)]*\)/g, '$1')
        .match(/[\w:-]+/g) ?? [];
    const called = lines.flatMap((line) => /^just (?:\S+=\S* )*([\w-]+)/.exec(line)?.[1] ?? []);
    const own = lines.filter((line) => !/^just (\S+=\S* )*\w/.test(line));
    recipes.set(name, { attributes, parameters, needs: [...needs, ...called], lines: own });
  }
  return [...recipes]
    .filter(([name, { attributes }]) => !name.startsWith('_') && !/^\[.*\bprivate\b/m.test(attributes))
    .map(([name, recipe]) => ({
      name,
      run: `just ${name}`,
      lines: linesWithNeeds(name, (each) => recipes.get(each)),
      isInexact: /^set +shell\b|^\[script\b|^\s+\{\{ *if\b/m.test(text),
      flaw: flawOf(recipe),
    }));
}

function linesOf(body: string): string[] {
  const script = body.trim();
  if (script.startsWith('#!')) {
    // The options of a `#!` line can change what a failure does.
    return /^#!\S*(\/| )(ba)?sh *(\n|$)/.test(script)
      ? [script]
      : [/^#!.*sh\b/.test(script) ? `set -eo pipefail\n${script}` : UNKNOWN];
  }
  const lines = script.replace(/\\\n/g, '').split('\n');
  return lines.flatMap((line) => {
    const [, signs = '', text = ''] = /^\s*([@-]*)(.*)/.exec(line) ?? [];
    if (/^(#|$)/.test(text)) return [];
    return signs.includes('-') ? ignored(text) : text;
  });
}

function flawOf({ attributes, parameters }: Recipe): string | undefined {
  if (/^\[.*\bconfirm\b/m.test(attributes)) return 'it asks for a confirmation';
  const words =
    parameters
      .replace(QUOTED, 'x')
      .replace(/ *= *(\(.*\))?/g, '=')
      .match(/\S+/g) ?? [];
  return words.some((word) => !word.startsWith('*') && !word.includes('=')) ? 'it needs an argument' : undefined;
}
