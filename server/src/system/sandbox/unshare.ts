import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { MEGABYTE } from '../limits.ts';
import { isWithin } from '../paths.ts';
import { shellWord } from '../text.ts';
import { type LayoutEntry, layoutOf } from './layout.ts';
import type { Backend, SandboxView } from './sandbox.ts';

const DEVICES = ['null', 'zero', 'full', 'random', 'urandom', 'tty'].map((name) => `/dev/${name}`);
/** A loose file is copied, since a bind that failed to turn read-only would expose it. A swap file is left out. */
const LARGEST_COPY = 64 * MEGABYTE;
/** Small systems have no `ip`, but nearly all have Perl. The number is SIOCSIFFLAGS. */
const LOOPBACK_UP = `ip link set lo up || perl -e 'socket S, 2, 2, 0; ioctl S, 0x8914, $_ = pack "Z16 s x22", "lo", 1'`;

/** Does with util-linux alone what bubblewrap does. */
export const unshare: Backend = {
  name: 'unshare',
  hasOverlays: true,
  argumentsFor(view) {
    const folder = mkdtempSync(join(view.scratch, 'unshare-'));
    writeFileSync(join(folder, 'start.sh'), prepare(folder, view));
    const namespaces = '--map-root-user --mount --net --pid --ipc --uts --fork --kill-child'.split(' ');
    return [...namespaces, '/bin/sh', join(folder, 'start.sh')];
  },
};

/** Writes a table of mounts, which one process can then make, and returns the script that does the rest. */
function prepare(folder: string, view: SandboxView): string {
  const layout = layoutOf(view);
  const overlays = layout.filter((entry) => entry.kind === 'overlay');
  const inside = (path: string) => join(folder, 'memory/root', path);
  mkdirSync(join(folder, 'memory'));

  const overlayRows = overlays.map(({ path, layers }, index) => {
    // Through links, because a comma or a colon in a path would end the option.
    const lower = layers.map((layer, depth) => {
      symlinkSync(layer, join(folder, `${index}.${depth}`));
      return `${index}.${depth}`;
    });
    const options = `lowerdir=${lower.join(':')},upperdir=memory/${index}/upper,workdir=memory/${index}/work`;
    return ['overlay', inside(path), 'overlay', `userxattr,X-mount.mkdir,${options}`];
  });
  const rows = [
    ...DEVICES.map((device) => [device, inside(device), 'none', 'bind,nofail']),
    ['devpts', inside('/dev/pts'), 'devpts', 'newinstance,ptmxmode=0666'],
    ['proc', inside('/proc'), 'proc', 'nosuid,nodev,noexec'],
    // Root could otherwise change the kernel's settings.
    ...(process.getuid?.() === 0 ? [['/proc/sys', inside('/proc/sys'), 'none', 'bind,ro,nosuid,nodev,noexec']] : []),
    ...overlayRows,
  ];
  writeFileSync(join(folder, 'fstab'), rows.map((row) => `${row.map(fstabField).join(' ')}\n`).join(''));

  const folders = [
    ...layout.flatMap(({ kind, path }) => (kind === 'folder' ? path : [])),
    ...['/dev/pts', '/dev/shm', '/.host'],
  ].map(inside);
  const uppers = overlays.flatMap((_, index) => [`memory/${index}/upper`, `memory/${index}/work`]);
  const copies = copiesOf(layout, view.project).map(([to, sources]) => line('cp', '-Pp', ...sources, inside(to)));
  return [
    '(',
    'set -e',
    'PATH=/usr/sbin:/usr/bin:/sbin:/bin:$PATH',
    line('cd', folder),
    'mount -n -t tmpfs tmpfs memory',
    line('mkdir', 'memory/root', ...uppers.map(dirname), ...uppers),
    'mount -n -t tmpfs -o mode=755 tmpfs memory/root',
    line('mkdir', '-p', ...folders),
    ...DEVICES.map((device) => `: > ${shellWord(inside(device))}`),
    line('ln', '-s', '/proc/self/fd', 'pts/ptmx', inside('/dev')),
    line('cp', '-P', '/dev/stdin', '/dev/stdout', '/dev/stderr', inside('/dev')),
    'mount -n -a -T fstab',
    ...copies.map((copy) => `${copy} 2>/dev/null || :`),
    `${line('mount', '-n', '-t', 'sysfs', '-o', 'ro', 'sysfs', inside('/sys'))} 2>/dev/null || :`,
    `{ ${LOOPBACK_UP}; } 2>/dev/null || :`,
    'cd memory/root',
    'pivot_root . .host',
    'umount -n -l /.host',
    ') || exit',
    `${line('cd', view.project)} || exit`,
    // The command gets its own ids back and no power over the mounts. This shell stays, as process 1.
    `unshare --map-user=${process.getuid?.() ?? 0} --map-group=${process.getgid?.() ?? 0} -- "$@"`,
    'exit\n',
  ].join('\n');
}

/** The files and links of each rebuilt folder. */
function copiesOf(layout: readonly LayoutEntry[], project: string): [folder: string, sources: string[]][] {
  const copies = new Map<string, string[]>();
  for (const entry of layout) {
    if (!('source' in entry) || (entry.size > LARGEST_COPY && !isWithin(project, entry.path))) continue;
    copies.set(dirname(entry.path), [...(copies.get(dirname(entry.path)) ?? []), entry.source]);
  }
  return [...copies];
}

function line(...words: string[]): string {
  return words.map(shellWord).join(' ');
}

function fstabField(text: string): string {
  return text.replace(/[ \t\n\\]/g, (character) => `\\${character.charCodeAt(0).toString(8).padStart(3, '0')}`);
}
