import type { Section } from './section.ts';

export const RUNNER_SECTIONS: readonly Section[] = [];
