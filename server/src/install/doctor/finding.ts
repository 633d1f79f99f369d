export interface DoctorFinding {
  /** An `error` means that the hook, or a part of it, is not protecting the user. */
  readonly level: 'ok' | 'warning' | 'error';
  /** What is so, what follows and what to do. A command to run stands in backticks. */
  readonly message: string;
}

export function ok(message: string): DoctorFinding {
  return { level: 'ok', message };
}

export function warning(message: string): DoctorFinding {
  return { level: 'warning', message };
}

export function error(message: string): DoctorFinding {
  return { level: 'error', message };
}
