import type { Rule } from '../rule.ts';

/** In the order in which their objections appear in a reply. */
export const RULES: readonly Rule[] = [];
