import { spawnSync } from 'node:child_process';
import { linkSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { SandboxError } from './sandbox.ts';

/** Below the number of links that any file system allows. */
const LINKS_PER_WHITEOUT = 30_000;

/** A folder to lay over the project. What is written into it replaces the project's entry of that path. */
export interface Layer {
  readonly path: string;
  /** Makes a path of the project, with all that is under it, seem absent. */
  readonly hide: (path: string) => void;
}

export function createLayer(scratch: string): Layer {
  const layer = join(scratch, 'layer');
  mkdirSync(layer);
  let hidden = 0;
  return {
    path: layer,
    hide(path) {
      // An overlay takes the device 0,0 for a deletion. Node cannot make one, but it can link to one.
      const whiteout = join(scratch, `whiteout-${Math.floor(hidden / LINKS_PER_WHITEOUT)}`);
      if (hidden++ % LINKS_PER_WHITEOUT === 0 && spawnSync('mknod', [whiteout, 'c', '0', '0']).status !== 0) {
        throw new SandboxError(`an overlay cannot be prepared in ${scratch}`);
      }
      linkSync(whiteout, join(layer, path));
    },
  };
}
