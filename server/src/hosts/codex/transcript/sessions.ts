import { statSync } from 'node:fs';
import { type Environment, isWithin } from '../../../system/index.ts';
import type { StoredSession } from '../../transcripts/format.ts';
import { codexHome } from '../home.ts';
import { findRollout, rolloutsIn } from './files.ts';
import { type Header, readHeader } from './header.ts';
import { rolloutAt } from './open.ts';

/** Codex files sessions by day, so only a header names the project. It never changes once it is whole. */
const headers = new Map<string, Header>();

export function sessionsOf(project: string, env: Environment): StoredSession[] {
  return [...rolloutsIn(codexHome(env))].flatMap((path) => {
    const header = headers.get(path) ?? readHeader(path);
    if (!header) return [];
    headers.set(path, header);
    const isOfProject = header.owner !== 'helper' && header.cwd !== '' && isWithin(project, header.cwd);
    const stats = isOfProject ? statSync(path, { throwIfNoEntry: false }) : undefined;
    return stats ? { path, changedMs: stats.mtimeMs, isOfSubagent: header.owner === 'subagent' } : [];
  });
}

export function subagentsOf(path: string): string[] {
  // A set is gone through with what is added on the way, which takes in the subagents of subagents.
  const paths = new Set([path]);
  for (const parent of paths) {
    const ids = new Set<string>();
    for (const entry of rolloutAt(parent)?.ownEntries() ?? []) {
      if (entry.kind === 'delegation' && entry.agentId) ids.add(entry.agentId);
    }
    for (const id of ids) paths.add(findRollout(id, parent) ?? path);
  }
  return [...paths].slice(1);
}
