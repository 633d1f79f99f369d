import type { Backend } from './sandbox.ts';

/** The real project is unreadable, so that nothing can pass by finding its way back to the intact source. */
const PROFILE = `(version 1)
(deny default)
(allow process-fork process-exec sysctl-read file-read* pseudo-tty ipc-posix-sem)
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(deny file-read-data (subpath (param "PROJECT")))
(allow file-read-data file-write* (subpath (param "SCRATCH")))
(allow file-write-data file-ioctl (literal "/dev/null") (literal "/dev/zero") (subpath "/dev/fd"))`;

/** macOS has neither overlays nor a private loopback, so this confines a program to a copy, with no network at all. */
export const sandboxExec: Backend = {
  name: 'sandbox-exec',
  hasOverlays: false,
  argumentsFor: ({ project, scratch }) => ['-D', `PROJECT=${project}`, '-D', `SCRATCH=${scratch}`, '-p', PROFILE],
};
