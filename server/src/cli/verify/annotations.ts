import { relative, resolve, sep } from 'node:path';
import type { CheckResult, Verification } from '../../gate/result.ts';
import type { Spec } from '../../gate/spec/load.ts';
import { describeControl, detailOf } from '../../gate/summary.ts';
import type { Environment } from '../../system/folders.ts';
import { printable } from '../../system/text.ts';

interface Annotation {
  readonly level: 'error' | 'warning' | 'notice';
  readonly label: string;
  readonly message: string;
}

/** GitHub Actions workflow commands that put each result worth knowing on its check's line in the spec. */
export function annotationsOf(spec: Spec, { results, strict }: Verification, env: Environment): string[] {
  const file = relative(env.GITHUB_WORKSPACE ?? '.', resolve(spec.path)).replaceAll(sep, '/');
  const lines = new Map(spec.checks.map(({ index, line }) => [index, line]));
  return results.flatMap((result) => {
    const annotation = annotationOf(result, strict);
    if (!annotation) return [];
    const title = escapeProperty(`${result.name} (${annotation.label})`);
    const place = `file=${escapeProperty(file)},line=${lines.get(result.index) ?? 1}`;
    return `::${annotation.level} ${place},title=${title}::${escapeMessage(annotation.message)}`;
  });
}

function annotationOf(result: CheckResult, strict: boolean): Annotation | undefined {
  const { verdict, control } = result;
  if (verdict !== 'verified') return { level: 'error', label: verdict, message: detailOf(result) };
  if (control.outcome !== 'weak' && control.outcome !== 'inconclusive') return undefined;
  const lenientLevel = control.outcome === 'weak' ? 'warning' : 'notice';
  return { level: strict ? 'error' : lenientLevel, label: control.outcome, message: describeControl(result) };
}

function escapeMessage(text: string): string {
  return printable(text).replaceAll('%', '%25');
}

function escapeProperty(text: string): string {
  return escapeMessage(text).replaceAll(':', '%3A').replaceAll(',', '%2C');
}
