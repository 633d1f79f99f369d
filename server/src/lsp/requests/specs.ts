import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { checkChain, createSpec, DEFAULT_LOG, readSpec, rootOf } from '../../gate/index.ts';
import { LIMITS, placeFinder, printable, readTextFile } from '../../system/index.ts';
import type { Job, Query } from './handler.ts';

export const createSpecIn: Job<'truthgate/createSpec'> = ({ folder }, { env }) => {
  const existing = ['truthgate.yaml', 'truthgate.yml'].map((name) => join(folder, name)).find(existsSync);
  return existing ? { path: existing, created: false } : { ...createSpec(folder, env), created: true };
};

/** A spec with mistakes still has a root, and so a log. */
export const checkReceipts: Job<'truthgate/checkReceipts'> = async ({ path: specPath }, { env, signal }) => {
  const folder = rootOf(readSpec(readTextFile(specPath, LIMITS.specBytes)), specPath);
  const path = join(folder, DEFAULT_LOG);
  return { path, ...(await checkChain(path, { signal, project: { folder, env } })) };
};

export const listChecks: Query<'truthgate/listChecks'> = ({ path }, { unsaved }) => {
  if (!existsSync(path)) return null;
  const text = unsaved.get(path) ?? readTextFile(path, LIMITS.specBytes);
  const placeOf = placeFinder(text);
  const positionOf = (offset: number) => {
    const { line, column } = placeOf(offset);
    return { line: line - 1, character: column - 1 };
  };
  const timesSeen = new Map<string, number>();

  const document = readSpec(text);
  const checks = document.entries.map(({ name: written, enabled, span }, index) => {
    const name = printable(written?.trim() || 'unnamed check');
    const occurrence = (timesSeen.get(name) ?? 0) + 1;
    timesSeen.set(name, occurrence);
    const range = { start: positionOf(span.start), end: positionOf(span.end) };
    return { id: `${occurrence} ${name}`, index, name, enabled, range };
  });
  return { root: rootOf(document, path), checks };
};
