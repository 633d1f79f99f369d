import { lstatSync, mkdirSync, renameSync, symlinkSync, unlinkSync, writeFileSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { listFolder } from '../../system/file-kinds.ts';
import type { Environment } from '../../system/folders.ts';
import { paced } from '../../system/pacing.ts';
import { copyFile, unlessUnreadable } from './copy.ts';
import { copyDependency, linkHoistedPackages } from './dependencies.ts';
import { worldEnvironment } from './environment.ts';
import { copyLink, NOWHERE, type Roots } from './links.ts';
import { removeTree, ScratchFolder } from './scratch-folder.ts';
import type { EntryKind, Survey } from './survey.ts';
import type { Change, Changes } from './world.ts';
import { writeChangedFile } from './write.ts';

/** What stands at a path: a copy of the project's entry of that kind, or a change. */
type Content = EntryKind | Change;

/** The one scratch copy of a run. It becomes each world in turn, by changing only the paths that differ. */
export class Stage {
  readonly root: string;
  readonly env: Environment;
  private readonly scratch = new ScratchFolder();
  private readonly roots: Roots;
  private readonly present = new Map<string, Content>();
  /** Copied dependencies that the current world lacks, and where they wait. */
  private readonly setAside = new Map<string, string>();
  private hasDependencies = false;
  /** Set while a command may have written to the copy: the file system's time just before it started. */
  private touchedSince: number | undefined;

  constructor(
    private readonly survey: Survey,
    env: Environment,
  ) {
    const makeFolder = (...names: string[]) => {
      mkdirSync(join(this.scratch.path, ...names), { recursive: true });
      return join(this.scratch.path, ...names);
    };
    // Some tools take the project's name from its folder.
    this.root = makeFolder('world', basename(survey.root) || 'root');
    this.roots = { real: survey.root, copy: this.root };
    this.env = worldEnvironment(env, this.roots, makeFolder('home'), makeFolder('tmp'));
  }

  /** Dependencies can be most of a project, so they are copied only once a command needs them. */
  async become(changes: Changes, needsDependencies: boolean, signal?: AbortSignal): Promise<void> {
    await this.forgetWhatWasTouched(signal);
    if (needsDependencies && !this.hasDependencies) linkHoistedPackages(this.roots);
    this.hasDependencies ||= needsDependencies;

    const wanted = new Map<string, Content>([...this.survey.entries, ...changes]);
    const outdated = [...this.present].filter(([path, content]) => wanted.get(path) !== content);
    for await (const [path, content] of paced(outdated.reverse(), signal)) this.clear(path, content);

    const missing = [...wanted].filter(([path, content]) => !this.present.has(path) && kindOf(content) !== 'removed');
    for await (const [path, content] of paced(missing, signal)) {
      // Nothing is written through a link, or into a dependency.
      const parent = posix.dirname(path);
      if (parent !== '.' && kindOf(this.present.get(parent)) !== 'folder') continue;
      if (content !== 'dependency') this.place(path, content);
      else if (this.hasDependencies) await this.placeDependency(path, signal);
    }
  }

  /** To be called before a command that may write, so that no later world sees what it wrote. */
  expectWrites(): void {
    const marker = join(this.scratch.path, 'clock');
    writeFileSync(marker, 'now');
    this.touchedSince = lstatSync(marker).ctimeMs;
  }

  remove(): Promise<void> {
    return this.scratch.remove();
  }

  private place(path: string, content: Exclude<Content, 'dependency'>): void {
    const [from, to] = [join(this.roots.real, path), join(this.root, path)];
    if (kindOf(content) === 'folder') mkdirSync(to, { recursive: true });
    else if (content === 'file') copyFile(from, to);
    else if (content === 'link') unlessUnreadable(() => copyLink(from, to, this.roots));
    else if (typeof content === 'object' && content.kind === 'file') writeChangedFile(from, to, content);
    else unlessUnreadable(() => symlinkSync(NOWHERE, to));
    this.present.set(path, content);
  }

  private async placeDependency(path: string, signal?: AbortSignal): Promise<void> {
    const waiting = this.setAside.get(path);
    if (waiting === undefined) await copyDependency(path, this.roots, signal);
    else unlessUnreadable(() => renameSync(waiting, join(this.root, path)));
    this.present.set(path, 'dependency');
  }

  private clear(path: string, content: Content): void {
    const place = join(this.root, path);
    if (content === 'dependency') {
      const waiting = this.setAside.get(path) ?? join(this.scratch.path, `aside-${this.setAside.size}`);
      unlessUnreadable(() => renameSync(place, waiting));
      this.setAside.set(path, waiting);
    } else if (kindOf(content) === 'folder') {
      removeTree(place);
    } else {
      unlessUnreadable(() => unlinkSync(place));
    }
    this.present.delete(path);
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
        if (isAsPlaced || kind === 'dependency') untouched.add(path);
        else removeTree(place);
        if (isAsPlaced && kind === 'folder') folders.push(path);
      }
    }
    for (const [path, content] of this.present) {
      if (untouched.has(path)) continue;
      this.present.delete(path);
      if (content === 'dependency') this.setAside.delete(path);
    }
    this.touchedSince = undefined;
  }
}

function kindOf(content: Content | undefined): EntryKind | Change['kind'] | undefined {
  return typeof content === 'object' ? content.kind : content;
}
