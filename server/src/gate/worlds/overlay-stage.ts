import { chmodSync, lstatSync, mkdirSync, symlinkSync } from 'node:fs';
import { join, posix } from 'node:path';
import {
  createLayer,
  type Environment,
  folderForLayers,
  type Layer,
  listFolder,
  paced,
  type ProcessOptions,
  type ProcessResult,
  removeTree,
  type Sandbox,
  ScratchFolder,
} from '../../system/index.ts';
import { withAncestors } from '../../tools/index.ts';
import { runInSandbox } from './confined.ts';
import type { ProjectListing } from './listing.ts';
import { type Changes, FOLDER, NOWHERE, type PathChange, REMOVED, type Stage, type StageNeeds } from './world.ts';
import { writeChangedFile } from './write.ts';

/** Worlds at the project's real path. Only the changes are written, to a layer that the sandbox lays over it. */
export class OverlayStage implements Stage {
  readonly isCopy = false;
  readonly root: string;
  private readonly scratch: ScratchFolder;
  private readonly layer: Layer;
  private readonly present = new Map<string, PathChange>();

  constructor(
    private readonly project: ProjectListing,
    readonly env: Environment,
    private readonly sandbox: Sandbox,
  ) {
    this.root = project.root;
    this.scratch = new ScratchFolder(folderForLayers(project.root));
    this.layer = createLayer(this.scratch.path);
  }

  async become(changes: Changes, _: StageNeeds, signal?: AbortSignal): Promise<void> {
    const wanted = this.layerFor(changes);
    const outdated = [...this.present].filter(([path, change]) => wanted.get(path) !== change);
    for await (const [path] of paced(outdated.reverse(), signal)) {
      removeTree(join(this.layer.path, path));
      this.present.delete(path);
    }
    for await (const [path, change] of paced(wanted, signal)) if (!this.present.has(path)) this.place(path, change);
  }

  complete(): boolean {
    return false;
  }

  run(argv: readonly string[], options: ProcessOptions): Promise<ProcessResult> {
    const view = { project: this.root, changes: this.layer.path, scratch: this.scratch.path, env: this.env };
    return runInSandbox(this.sandbox, view, argv, options);
  }

  remove(): Promise<void> {
    return this.scratch.remove();
  }

  /** The changes that can take effect, each after the folders above it. */
  private layerFor(changes: Changes): Map<string, PathChange> {
    const isFolder = (path: string) => (changes.get(path)?.kind ?? this.project.entries.get(path)) === 'folder';
    const layer = new Map<string, PathChange>();
    for (const [path, change] of changes) {
      const [, ...above] = withAncestors(path);
      if (!above.every(isFolder)) continue;
      for (const folder of above.reverse()) layer.set(folder, FOLDER);
      layer.set(path, change);
      // An overlay merges folders, and this one is to be empty.
      if (change.kind !== 'folder') continue;
      for (const { name } of listFolder(join(this.root, path))) {
        if (!changes.has(posix.join(path, name))) layer.set(posix.join(path, name), REMOVED);
      }
    }
    return layer;
  }

  private place(path: string, change: PathChange): void {
    const [real, layered] = [join(this.root, path), join(this.layer.path, path)];
    switch (change.kind) {
      case 'removed':
        this.layer.hide(path);
        break;
      case 'folder':
        mkdirSync(layered);
        if (this.project.entries.get(path) === 'folder') chmodSync(layered, lstatSync(real).mode | 0o700);
        break;
      case 'dangling-link':
        symlinkSync(NOWHERE, layered);
        break;
      case 'file':
        writeChangedFile(real, layered, change);
    }
    this.present.set(path, change);
  }
}
