import type { LanguageFeatures } from '../language.ts';
import { completeInPack } from './completion.ts';
import { hoverInPack } from './hover.ts';
import { foldingOfPack, outlineOfPack } from './outline.ts';

export const packFeatures: LanguageFeatures = {
  complete: completeInPack,
  hover: hoverInPack,
  outline: outlineOfPack,
  folding: foldingOfPack,
};
