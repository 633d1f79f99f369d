import { existsSync, realpathSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { LIMITS, type Place, placeFinder, plural, readTextFile, UserError } from '../../system/index.ts';
import type { Check } from './check.ts';
import { readSpec, type SpecDocument } from './read.ts';

/** A spec without mistakes, ready to run. */
export interface Spec {
  /** As the user gave it. */
  readonly path: string;
  /** Absolute, with links resolved. It may not exist. */
  readonly root: string;
  /** The enabled checks, in order. There is at least one. */
  readonly checks: readonly (Check & CheckPosition)[];
  readonly disabled: readonly ({ readonly name: string | undefined } & CheckPosition)[];
}

interface CheckPosition extends Place {
  /** The position in the spec's list, from 0 and counting disabled checks too. Names need not be unique. */
  readonly index: number;
}

/** Throws a UserError that lists every mistake, each with its line and column. */
export function loadSpec(path: string): Spec {
  return specOf(readSpec(readTextFile(path, LIMITS.specBytes)), path);
}

export function specOf(document: SpecDocument, path: string): Spec {
  const placeOf = placeFinder(document.text);
  if (document.mistakes.length > 0) {
    const lines = document.mistakes.map(({ span, message }) => {
      const { line, column } = placeOf(span.start);
      return `${path}:${line}:${column}: ${message}`;
    });
    const heading = lines.length > 1 ? [`${plural(lines.length, 'mistake')} in ${path}`] : [];
    throw new UserError([...heading, ...lines].join('\n'));
  }
  const entries = document.entries.map((entry, index) => ({ entry, place: { index, ...placeOf(entry.span.start) } }));
  return {
    path,
    root: rootOf(document, path),
    checks: entries.flatMap(({ entry, place }) => (entry.check ? { ...entry.check, ...place } : [])),
    disabled: entries.flatMap(({ entry, place }) => (entry.enabled ? [] : { name: entry.name, ...place })),
  };
}

/** The folder that a spec's paths and commands start from. */
export function rootOf(document: SpecDocument, specPath: string): string {
  const root = resolve(dirname(specPath), document.root?.text ?? '.');
  return existsSync(root) ? realpathSync(root) : root;
}
