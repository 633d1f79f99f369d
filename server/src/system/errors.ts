/** A mistake in what the user gave us. Edges show its message as it stands, with no stack trace. */
export class UserError extends Error {}

const DISK_FAULTS: Partial<Record<string, string>> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'your disk quota is used up',
  EROFS: 'the disk is read-only',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
};

/** Whether an error is a fault of ours, rather than of what the user gave us or of their disk. */
export function isInternal(error: unknown): boolean {
  return !(error instanceof UserError) && DISK_FAULTS[errorCode(error) ?? ''] === undefined;
}

/** Runs a write. Whatever goes wrong is a UserError that names `path` and the cause. */
export function writing<Result>(path: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    throw new UserError(writeFault(path, error), { cause: error });
  }
}

export function writeFault(path: string, error: unknown): string {
  return `${path} cannot be written: ${DISK_FAULTS[errorCode(error) ?? ''] ?? messageOf(error)}.`;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** The code of a failed system call, such as `ENOENT`. */
export function errorCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

/** The result of `work`, or nothing if it throws. For a question to which every failure is the same answer. */
export function orUndefined<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
