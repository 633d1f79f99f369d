// What the base's checks led to, through the scripts that the base had.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type CommandCheck, type ProjectListing, proveCommand, traceCommand } from '../../gate/index.ts';
import { ScratchFolder } from '../../system/index.ts';
import { readProjectText, type Trace, type TracedProject } from '../../tools/index.ts';
import type { ChangedFile } from '../change/change.ts';

export interface TracedCheck {
  readonly check: CommandCheck;
  readonly trace: Trace;
  readonly whyConstant: string | undefined;
}

export function traceCheck(check: CommandCheck, project: TracedProject): TracedCheck {
  return { check, trace: traceCommand(check, project), whyConstant: proveCommand(check, project)?.reason };
}

/** The tracer reads from a folder, so one is filled with the base's version of each file that it asks for. */
export async function traceOnBase(
  checks: readonly CommandCheck[],
  changed: readonly ChangedFile[],
  project: ProjectListing,
): Promise<TracedCheck[]> {
  const olds = new Map(
    changed.flatMap(({ old }) => (old && !old.path.startsWith('../') ? [[old.path, old.text] as const] : [])),
  );
  const files = new Set([
    ...[...project.files].filter((path) => !changed.some((file) => file.path === path)),
    ...olds.keys(),
  ]);
  const scratch = new ScratchFolder();
  try {
    const written = new Set<string>();
    let wanted = [...files].filter((path) => /(^|\/)(package\.json|\.npmrc|(gnu)?makefile)$|\.mk$/i.test(path));
    for (;;) {
      for (const path of wanted) {
        mkdirSync(dirname(join(scratch.path, path)), { recursive: true });
        writeFileSync(join(scratch.path, path), olds.get(path) ?? readProjectText(project.root, path) ?? '');
        written.add(path);
      }
      const traced = checks.map((check) => traceCheck(check, { root: scratch.path, packs: project.packs, files }));
      wanted = traced.flatMap(({ trace }) => [...trace.executed.keys()]).filter((path) => !written.has(path));
      if (wanted.length === 0) return traced;
    }
  } finally {
    await scratch.remove();
  }
}
