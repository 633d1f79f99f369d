import type { LanguageFeatures } from '../language.ts';
import { completeInSpec } from './completion.ts';
import { hoverInSpec } from './hover.ts';
import { linksInSpec } from './links.ts';
import { outlineOfSpec } from './outline.ts';
import { tokensOfSpec } from './tokens.ts';

export const specFeatures: LanguageFeatures = {
  complete: completeInSpec,
  hover: hoverInSpec,
  links: linksInSpec,
  outline: outlineOfSpec,
  tokens: tokensOfSpec,
};
