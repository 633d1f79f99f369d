import { symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fromCondaForge, onPath } from './conda-forge.js';
import { scratchFolder } from './scratch.js';

export const SANDBOXES = ['bwrap', 'unshare'];
export const WAYS = [...SANDBOXES, 'none'];

const REFUSES = '#!/bin/sh\necho "$0: Operation not permitted" >&2; exit 1\n';

/** A PATH on which only that sandbox works. The others refuse, as they do where user namespaces are forbidden. */
export function pathWith(way, programs = {}) {
  const refusing = ['bwrap', 'unshare', 'sandbox-exec'].filter((name) => name !== way).map((name) => [name, REFUSES]);
  const folder = scratchFolder({ ...Object.fromEntries(refusing), ...programs });
  if (way === 'bwrap') symlinkSync(bubblewrap(), join(folder, 'bwrap'));
  return folder + delimiter + process.env.PATH;
}

export function bubblewrap() {
  const prefix = fromCondaForge('bubblewrap', '0.11');
  const program = prefix ? join(prefix, 'bin/bwrap') : onPath('bwrap');
  if (!program) throw new Error('These tests need bubblewrap 0.11 or later, or micromamba to install it.');
  return program;
}
