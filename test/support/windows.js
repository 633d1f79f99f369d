/** Runs `work` while `process.platform` says Windows. Files and `node:path` stay those of this machine. */
export function asWindows(work) {
  const real = Object.getOwnPropertyDescriptor(process, 'platform');
  Object.defineProperty(process, 'platform', { ...real, value: 'win32' });
  try {
    return work();
  } finally {
    Object.defineProperty(process, 'platform', real);
  }
}
