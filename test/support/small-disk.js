import { spawnSync } from 'node:child_process';

// The disk is a tmpfs over the folder, in a mount namespace that ends with the command. Descriptor 3 is the real folder.
const SCRIPT = `
disk=$1 state=$2; shift 2
exec 3<"$disk"
mount -t tmpfs -o size=16m tmpfs "$disk" && cp -a /dev/fd/3/. "$disk" && cd "$PWD" || exit 99
if [ "$state" = read-only ]; then
  mount -o remount,bind,ro "$disk" || exit 99
else
  cat /dev/zero >"$disk/.filler" 2>/dev/null
  truncate -s "-$state" "$disk/.filler"
fi
"$@"
status=$?
find /dev/fd/3/ -mindepth 1 -delete && tar -C "$disk" --exclude .filler -c . | tar -C /dev/fd/3/ -x || exit 99
exit $status`;

/**
 * Runs a command while `folder` is on a disk that is `read-only`, or has `state` bytes free. What the command wrote
 * there stays in the folder. It needs Linux, and root or user namespaces.
 */
export function runOnSmallDisk(folder, state, command, options) {
  const script = ['sh', '-c', SCRIPT, 'sh', folder, String(state)];
  const result = spawnSync('unshare', ['--map-root-user', '--mount', ...script, ...command], {
    ...options,
    encoding: 'utf8',
  });
  if (result.error || result.status === 99 || result.stderr.startsWith('unshare:')) {
    throw new Error(`A small disk could not be made: ${result.error?.message ?? result.stderr}`);
  }
  return result;
}
