import type { Section } from './section.ts';

export const CONDUCT_SECTIONS: readonly Section[] = [];
