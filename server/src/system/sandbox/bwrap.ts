import { readlinkSync } from 'node:fs';
import { type LayoutEntry, layoutOf } from './layout.ts';
import type { Backend } from './sandbox.ts';

/** Root keeps its access to files. It could otherwise undo a mount, or change the kernel's settings. */
const AS_ROOT = '--cap-drop ALL --cap-add CAP_DAC_OVERRIDE --ro-bind /proc/sys /proc/sys';

/** Overlays came with bubblewrap 0.11. */
export const bwrap: Backend = {
  name: 'bwrap',
  hasOverlays: true,
  argumentsFor: (view) => [
    ...'--unshare-all --unshare-user --die-with-parent --dev /dev --proc /proc --ro-bind-try /sys /sys'.split(' '),
    ...(process.getuid?.() === 0 ? AS_ROOT.split(' ') : []),
    ...layoutOf(view).flatMap(argumentsOf),
    '--chdir',
    view.project,
    '--',
  ],
};

function argumentsOf(entry: LayoutEntry): string[] {
  switch (entry.kind) {
    case 'folder':
      return ['--dir', entry.path];
    case 'overlay':
      return [...entry.layers.toReversed().flatMap((layer) => ['--overlay-src', layer]), '--tmp-overlay', entry.path];
    case 'file':
      return ['--ro-bind-try', entry.source, entry.path];
    case 'link':
      return ['--symlink', readlinkSync(entry.source), entry.path];
  }
}
