import type { Environment, JsonObject } from '../../system/index.ts';
import type { Evaluation } from '../result.ts';

/** Where and how a check is evaluated. */
export interface CheckContext {
  readonly root: string;
  readonly env: Environment;
  /** Masked in what a command prints, beside those of its line and its environment. */
  readonly secrets?: readonly string[];
  readonly signal?: AbortSignal;
  readonly onOutput?: (text: string) => void;
}

export function unverified(detail: string, evidence: JsonObject = {}): Evaluation {
  return { state: 'unverified', detail, evidence };
}

export function decided(passed: boolean, detail: string, evidence: JsonObject): Evaluation {
  return { state: passed ? 'verified' : 'failed', detail, evidence };
}
