import type { Linter } from './linter.ts';
import { packLinter } from './pack/index.ts';
import { specLinter } from './spec/index.ts';

export const LINTERS = { spec: specLinter, pack: packLinter } satisfies Record<string, Linter>;
export type DocumentKind = keyof typeof LINTERS;

export function hasDefaultSpecName(path: string): boolean {
  return /(?:^|[\\/.])truthgate\.ya?ml$/.test(path);
}
