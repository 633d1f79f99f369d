import type { Section } from './section.ts';

export const CLOSEOUT_SECTIONS: readonly Section[] = [];
