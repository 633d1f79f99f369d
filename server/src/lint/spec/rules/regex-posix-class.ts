import { locate } from '../../../gate/spec/scalar-text.ts';
import { walk } from '../../../pattern/tree.ts';
import { replaceFix } from '../../../system/edits.ts';
import { inSpec } from '../repairs.ts';
import type { SpecRule } from '../subject.ts';

const PYTHON_SPELLINGS: Partial<Record<string, string>> = {
  alnum: 'A-Za-z0-9',
  alpha: 'A-Za-z',
  blank: ' \\t',
  cntrl: '\\x00-\\x1f\\x7f',
  digit: '0-9',
  graph: '!-~',
  lower: 'a-z',
  print: ' -~',
  punct: '!-/:-@\\[-`{-~',
  space: '\\s',
  upper: 'A-Z',
  xdigit: '0-9A-Fa-f',
};

export const regexPosixClass: SpecRule = {
  code: 'regex-posix-class',
  severity: 'warning',
  *check({ regexes }) {
    for (const regex of regexes.filter(({ pattern }) => pattern.source.includes('[:'))) {
      const { source, tree } = regex.pattern;
      for (const { start, end } of walk(tree).filter((node) => node.kind === 'character')) {
        // Python ends the set at the class's own bracket, so the class is the last thing in it.
        const [, posix, name = ''] = /^\[.*(\[:(\w+):\])$/.exec(source.slice(start, end)) ?? [];
        const spelling = Object.hasOwn(PYTHON_SPELLINGS, name) ? PYTHON_SPELLINGS[name] : undefined;
        if (posix === undefined || spelling === undefined) continue;
        const span = { start: end - posix.length, end };
        yield {
          span: locate(regex.value, span),
          message: `Python regexes have no ${posix}: it stands for one of the characters "[:${name}". Write ${spelling} in its place.`,
          fixes: inSpec(regex, [replaceFix(`Write ${spelling}`, span, spelling)]),
        };
      }
    }
  },
};
