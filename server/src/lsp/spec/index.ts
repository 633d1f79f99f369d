import type { LanguageFeatures } from '../language.ts';
import { outlineOfSpec } from './outline.ts';

export const specFeatures: LanguageFeatures = {
  outline: outlineOfSpec,
};
