import picomatch from 'picomatch';
import { hasDefaultSpecName, isLevel, type Levels } from '../lint/index.ts';
import { asObject } from '../system/index.ts';

/** The `truthgate` section of the editor's settings. */
export interface Settings {
  readonly levels: Levels;
  /** Takes a path with forward slashes. */
  readonly isSpec: (path: string) => boolean;
}

export function readSettings(section: unknown): Settings {
  const { rules, specFiles } = asObject(section);
  const levels = Object.entries(asObject(rules)).flatMap(([code, level]) =>
    isLevel(level) ? [[code, level] as const] : [],
  );
  const globs = [specFiles].flat().filter((glob): glob is string => typeof glob === 'string' && glob !== '');
  const isSpec = specFiles === undefined ? hasDefaultSpecName : picomatch(globs, { dot: true });
  return { levels: new Map(levels), isSpec };
}
