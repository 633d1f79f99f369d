import { readRunLine } from '../../shell/index.ts';
import { printable } from '../../system/index.ts';
import type { Fields } from './fields.ts';
import type { Scalar } from './nodes.ts';
import { locate } from './scalar-text.ts';

export function reportInvalidCommand(fields: Fields, run: Scalar): void {
  // Plain words are always valid, and a spec can hold thousands of such lines.
  if (/^[\w ./:,@+*-]*$/.test(run.text)) return;
  const line = readRunLine(run.text);
  if (line.kind !== 'invalid') return;
  const message = `This command cannot be run, because ${printable(line.problem)}.`;
  fields.report({ code: 'command-invalid', span: locate(run, line.span), message });
}
