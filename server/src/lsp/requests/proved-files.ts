import { join } from 'node:path';
import { waiverStart } from '../../prove/index.ts';
import {
  type Environment,
  GitError,
  LIMITS,
  pathBelow,
  printable,
  realPlace,
  type Repository,
} from '../../system/index.ts';
import type { ProofFinding, ProofFindings } from '../protocol.ts';
import type { UnplacedFinding } from './proof-findings.ts';

interface WorkingTree {
  readonly repository: Repository;
  readonly tree: string;
  readonly env: Environment;
}

/** Puts findings into the files as they were when the run began, so that the editor can follow every edit since. */
export class ProvedFiles {
  private readonly exists = new Map<string, boolean>();

  constructor(
    private readonly start: WorkingTree,
    private readonly specPath: string,
    private readonly folder: string,
  ) {}

  async place(findings: readonly UnplacedFinding[]): Promise<ProofFindings> {
    const texts: Record<string, string> = {};
    for (const { file } of findings) {
      if (this.exists.has(file)) continue;
      const bytes = await this.read(file);
      this.exists.set(file, bytes !== undefined);
      if (bytes && bytes.length <= LIMITS.changedFileBytes) texts[this.pathOf(file)] = new TextDecoder().decode(bytes);
    }
    return { findings: findings.map((finding) => this.placed(finding)), texts };
  }

  private placed({ file, line, endLine, waivable, ...words }: UnplacedFinding): ProofFinding {
    const fileIsGone = !this.exists.get(file);
    const place = fileIsGone
      ? { path: this.specPath, line: 1, endLine: 1, message: `${printable(file)} (deleted): ${words.message}` }
      : { path: this.pathOf(file), line, endLine };
    const waiver = waivable === undefined ? undefined : waiverFor(waivable, file, fileIsGone);
    return { fileIsGone, ...words, ...place, waiver };
  }

  private async read(file: string): Promise<Buffer | undefined> {
    const { repository, tree, env } = this.start;
    try {
      return await repository.read(['cat-file', 'blob', `${tree}:${file}`], { env });
    } catch (error) {
      if (error instanceof GitError) return undefined;
      throw error;
    }
  }

  /** Git resolves symbolic links, and the editor knows a file by the path that its folder was opened with. */
  private pathOf(file: string): string {
    const real = join(this.start.repository.top, file);
    const below = pathBelow(realPlace(this.folder), real);
    return below === undefined ? real : join(this.folder, below);
  }
}

function waiverFor(subject: string, file: string, fileIsGone: boolean): ProofFinding['waiver'] {
  const start = fileIsGone ? undefined : waiverStart(file);
  if (start !== undefined) return { subject, start, inSpec: false };
  // In the spec a colon ends the file's name, and a line break ends the comment.
  if (file.includes(':') || printable(file) !== file) return undefined;
  return { subject: `all of ${file} in the spec`, start: `# truthgate-waive ${file}: `, inSpec: true };
}
