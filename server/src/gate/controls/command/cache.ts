import { createHash } from 'node:crypto';
import { readFileSync, rmSync, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import which from 'which';
import type { Packs } from '../../../packs/index.ts';
import {
  cacheFolder,
  type Environment,
  keepNewestFiles,
  kindOfPath,
  makePrivateFolder,
  MEGABYTE,
  parseJsonObject,
  replaceFiles,
  VERSION,
} from '../../../system/index.ts';
import { settingOf } from '../../checks/environment.ts';
import type { Control } from '../../result.ts';
import { invocationKey } from '../../spec/check.ts';
import type { CheckAnalysis } from './analysis.ts';
import { variablesReadBy } from './doubts.ts';

const MOST_REMEMBERED = 2000;
const DATA_FILE = /(^|\/)\.[^/]*$|\.(jsonc?|ya?ml|toml|ini|cfg|conf|properties|xml|txt)$/;

/**
 * The catches of earlier runs. One outlasts only edits to the source: a path that comes, goes or moves ends it, as does
 * a change to anything that may steer the check. It is kept in the user's cache, where no project can bring one along.
 * Without a cache that works, controls simply run again.
 */
export class ControlCache {
  private readonly folder: string;
  private readonly packsHash: string;
  private readonly fingerprints = new Map<string, string>();

  constructor(
    private readonly env: Environment,
    packs: Packs,
  ) {
    this.packsHash = packs.hash('runners');
    this.folder = join(cacheFolder(env), 'catches');
  }

  keyOf(analysis: CheckAnalysis): string {
    const { check, project, trace, roles } = analysis;
    const steers = (path: string) =>
      trace.executed.has(path) ||
      (!project.ignored.has(path) && (roles.of(path) !== 'source' || (!roles.onlyReads && DATA_FILE.test(path))));
    const { folder, variables } = settingOf(check, project.root, this.env);
    const ownPath = variables.PATH?.split(delimiter).map((entry) => resolve(folder, entry));
    const path = ownPath?.join(delimiter) ?? this.env.PATH;
    const programs = trace.steps.flatMap(({ tool }) => which.sync(tool, { path, nothrow: true }) ?? []);
    const parts = [
      [VERSION, project.root, invocationKey(check), check.expectExit, this.packsHash],
      [...project.entries].filter(([path]) => !project.ignored.has(path)).sort(),
      [...roles.named].map((path) => kindOfPath(join(project.root, path))),
      [...project.files]
        .filter(steers)
        .sort()
        .map((path) => this.fingerprintOf(join(project.root, path))),
      [...new Set(programs)].map((path) => this.fingerprintOf(path)),
      [...variablesReadBy(analysis).map((name) => this.env[name]), ...Object.values(variables)],
    ];
    return digest(JSON.stringify(parts));
  }

  read(key: string): Control | undefined {
    try {
      const stored = parseJsonObject(readFileSync(join(this.folder, key), 'utf8')) as Partial<Control> | undefined;
      if (stored?.outcome !== 'caught' || stored.strategy === undefined || stored.detail === undefined)
        return undefined;
      return { ...(stored as Control), remembered: true };
    } catch {
      return undefined;
    }
  }

  /** Any other outcome replaces a catch, so that what `--no-cache` found is not undone by the next run. */
  store(key: string, control: Control): void {
    try {
      const path = join(makePrivateFolder(this.folder), key);
      // A catch of a build rests on the checks before it too.
      if (control.outcome === 'caught' && control.strategy !== 'generated_removed')
        replaceFiles([{ path, text: JSON.stringify(control) }]);
      else rmSync(path, { force: true });
      keepNewestFiles(this.folder, MOST_REMEMBERED);
    } catch {
      // The disk may be read-only.
    }
  }

  private fingerprintOf(path: string): string {
    const fingerprint = this.fingerprints.get(path) ?? digest(contentOf(path));
    this.fingerprints.set(path, fingerprint);
    return fingerprint;
  }
}

function digest(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

/** A large file is known by its size and time. */
function contentOf(path: string): string | Buffer {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MEGABYTE ? readFileSync(path) : `${stats.size} ${stats.mtimeMs}`;
  } catch {
    return '';
  }
}
