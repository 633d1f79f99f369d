import { randomUUID } from 'node:crypto';
import { lstatSync, mkdirSync, renameSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, posix } from 'node:path';
import {
  type Environment,
  kindOfPath,
  listFolder,
  MEGABYTE,
  paced,
  type ProcessOptions,
  type ProcessResult,
  removeTree,
  runProcess,
  type Sandbox,
  ScratchFolder,
} from '../../system/index.ts';
import { runInSandbox } from './confined.ts';
import { Copier, copyRepository, isLargerThan, repoint } from './copy.ts';
import type { EntryKind, ProjectListing } from './listing.ts';
import { type Changes, NOWHERE, type PathChange, type Stage, type StageNeeds } from './world.ts';
import { unlessUnreadable, writeChangedFile } from './write.ts';

/** What stands at a path: a copy of the project's entry of that kind, or a change. */
type Content = EntryKind | PathChange;

/** Limits for each ignored entry, and each that a link leads to: at first, and once a command has failed without it. */
const COPIED_AT_FIRST = 10 * MEGABYTE;
const COPIED_AT_MOST = 2048 * MEGABYTE;

/** Worlds where there are no overlays: one scratch copy, which changes only in the paths that differ. */
export class CopyStage implements Stage {
  readonly isCopy = true;
  readonly root: string;
  readonly env: Environment;
  private readonly scratch = new ScratchFolder();
  private readonly copier: Copier;
  private readonly present = new Map<string, Content>();
  /** Folders copied whole that the current world lacks, and where they wait. */
  private readonly setAside = new Map<string, string>();
  private readonly copiedOutside = new Set<string>();
  private readonly tooLarge = new Set<string>();
  private sizeLimit = COPIED_AT_FIRST;
  private hasDependencies = false;
  /** Set while a command may have written to the copy: the file system's time just before it started. */
  private touchedSince: number | undefined;

  constructor(
    private readonly project: ProjectListing,
    env: Environment,
    private readonly sandbox?: Sandbox,
  ) {
    this.copier = new Copier(project.root, join(this.scratch.path, 'copy'));
    this.root = this.copier.placeOf(project.root);
    const temporary = join(this.scratch.path, 'tmp');
    for (const folder of [this.root, temporary]) mkdirSync(folder, { recursive: true });
    const repointed = Object.entries(env).map(([name, value]) => [
      name,
      value && repoint(value, project.root, this.root),
    ]);
    this.env = {
      ...(Object.fromEntries(repointed) as Environment),
      TMPDIR: temporary,
      PWD: this.root,
      // An editable install that is kept elsewhere imports the real source, and would write beside it.
      PYTHONDONTWRITEBYTECODE: '1',
      GIT_CEILING_DIRECTORIES: this.scratch.path,
      // A copied file has a new inode, which git would take for a change.
      GIT_CONFIG_PARAMETERS: `${env.GIT_CONFIG_PARAMETERS ?? ''} 'core.checkStat=minimal'`.trim(),
      // The sandbox refuses writes to the real caches.
      ...(sandbox && { XDG_CACHE_HOME: temporary, GOCACHE: join(temporary, 'go'), npm_config_logs_dir: temporary }),
    };
  }

  /** Dependencies can be most of a project, so they are copied only once a command needs them. */
  async become(changes: Changes, needs: StageNeeds, signal?: AbortSignal): Promise<void> {
    await this.forgetWhatWasTouched(signal);
    if (needs.dependencies && !this.hasDependencies) await this.copyHoistedPackages(signal);
    this.hasDependencies ||= needs.dependencies;

    const wanted = new Map<string, Content>([...this.project.entries, ...changes]);
    const outdated = [...this.present].filter(([path, content]) => wanted.get(path) !== content);
    for await (const [path, content] of paced(outdated.reverse(), signal)) this.clear(path, content);

    const missing = [...wanted].filter(([path, content]) => !this.present.has(path) && kindOf(content) !== 'removed');
    for await (const [path, content] of paced(missing, signal)) {
      // Nothing is written through a link, or into a dependency.
      const parent = posix.dirname(path);
      if (parent !== '.' && kindOf(this.present.get(parent)) !== 'folder') continue;
      const isOptional = content === 'ignored' || (content === 'file' && this.project.ignored.has(path));
      if (isOptional && !this.setAside.has(path) && this.isTooLarge(join(this.project.root, path))) continue;
      if (!isWhole(content)) this.place(path, content);
      else if (content === 'ignored' || this.hasDependencies) await this.placeWhole(path, content, signal);
    }
    await this.copyLinked(signal);
    if (needs.writes) this.expectWrites();
  }

  complete(): boolean {
    if (this.tooLarge.size === 0 || this.sizeLimit === COPIED_AT_MOST) return false;
    this.sizeLimit = COPIED_AT_MOST;
    this.tooLarge.clear();
    return true;
  }

  run(argv: readonly string[], options: ProcessOptions): Promise<ProcessResult> {
    const view = { project: this.project.root, changes: this.root, scratch: this.scratch.path, env: this.env };
    return this.sandbox ? runInSandbox(this.sandbox, view, argv, options) : runProcess(argv, options);
  }

  remove(): Promise<void> {
    return this.scratch.remove();
  }

  private place(path: string, content: Exclude<Content, Whole>): void {
    const [from, to] = [join(this.project.root, path), join(this.root, path)];
    if (kindOf(content) === 'folder') mkdirSync(to, { recursive: true });
    else if (content === 'file') this.copier.copyFile(from);
    else if (content === 'link') this.copier.copyLink(from);
    else if (typeof content === 'object' && content.kind === 'file') writeChangedFile(from, to, content);
    else unlessUnreadable(() => symlinkSync(NOWHERE, to));
    this.present.set(path, content);
  }

  private async placeWhole(path: string, content: Whole, signal?: AbortSignal): Promise<void> {
    const [from, waiting] = [join(this.project.root, path), this.setAside.get(path)];
    if (waiting !== undefined) unlessUnreadable(() => renameSync(waiting, join(this.root, path)));
    else if (basename(path) === '.git') await copyRepository(from, this.copier, signal);
    else await this.copier.copyTree(from, signal);
    this.present.set(path, content);
  }

  /** A package of a monorepo finds its dependencies in a folder above it. */
  private async copyHoistedPackages(signal?: AbortSignal): Promise<void> {
    for (let folder = dirname(this.project.root); folder !== dirname(folder); folder = dirname(folder)) {
      const modules = join(folder, 'node_modules');
      if (kindOfPath(modules) !== 'folder' || this.project.root.startsWith(modules)) continue;
      this.copiedOutside.add(modules);
      return this.copier.copyTree(modules, signal);
    }
  }

  /** What is copied here can hold further links. */
  private async copyLinked(signal?: AbortSignal): Promise<void> {
    for (const target of this.copier.linked) {
      const isCopied = withParents(target).some((path) => this.copiedOutside.has(path));
      if (isCopied || (basename(target) !== 'node_modules' && this.isTooLarge(target))) continue;
      this.copiedOutside.add(target);
      await this.copier.copyTree(target, signal);
    }
  }

  private isTooLarge(path: string): boolean {
    if (!this.tooLarge.has(path) && isLargerThan(path, this.sizeLimit)) this.tooLarge.add(path);
    return this.tooLarge.has(path);
  }

  private clear(path: string, content: Content): void {
    const place = join(this.root, path);
    if (isWhole(content)) {
      const waiting = this.setAside.get(path) ?? join(this.scratch.path, `aside-${randomUUID()}`);
      unlessUnreadable(() => renameSync(place, waiting));
      this.setAside.set(path, waiting);
    } else if (kindOf(content) === 'folder') {
      removeTree(place);
    } else {
      unlessUnreadable(() => unlinkSync(place));
    }
    this.present.delete(path);
  }

  private expectWrites(): void {
    const marker = join(this.scratch.path, 'clock');
    writeFileSync(marker, 'now');
    this.touchedSince = lstatSync(marker).ctimeMs;
  }

  /** Removes all that a command made or changed. What belongs to the next world is then copied afresh. */
  private async forgetWhatWasTouched(signal?: AbortSignal): Promise<void> {
    const since = this.touchedSince;
    if (since === undefined) return;
    if (!lstatSync(this.root, { throwIfNoEntry: false })?.isDirectory()) {
      removeTree(this.root);
      mkdirSync(this.root, { recursive: true });
    }
    const untouched = new Set<string>();
    const folders = [''];
    for await (const folder of paced(folders, signal)) {
      for (const child of listFolder(join(this.root, folder))) {
        const path = posix.join(folder, child.name);
        const place = join(this.root, path);
        const kind = kindOf(this.present.get(path));
        const isAsPlaced = child.isDirectory()
          ? kind === 'folder'
          : kind !== undefined && kind !== 'folder' && lstatSync(place).ctimeMs < since;
        if (isAsPlaced || isWhole(kind)) untouched.add(path);
        else removeTree(place);
        if (isAsPlaced && kind === 'folder') folders.push(path);
      }
    }
    for (const [path, content] of this.present) {
      if (untouched.has(path)) continue;
      this.present.delete(path);
      if (isWhole(content)) this.setAside.delete(path);
    }
    this.touchedSince = undefined;
  }
}

function kindOf(content: Content | undefined): EntryKind | PathChange['kind'] | undefined {
  return typeof content === 'object' ? content.kind : content;
}

type Whole = 'dependency' | 'ignored';

function isWhole(content: unknown): content is Whole {
  return content === 'dependency' || content === 'ignored';
}

function withParents(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...withParents(dirname(path))];
}
